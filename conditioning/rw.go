package conditioning

import (
	"fmt"
	"math/rand/v2"
)

// NewRescorlaWagner returns the model in which each CS that is present changes by
//
//	alpha × beta × (lambda - the sum of the strengths present)
func NewRescorlaWagner(e *Experiment) (Model, error) {
	p := e.Parameters
	if err := p.Check(); err != nil {
		return nil, err
	}
	return rescorlaWagner(p), e.EachType(func(phase *Phase, t *TrialType) error {
		beta := p.BetaOff
		if t.HasUS() && phase.Reinforcement == 1 && len(t.Periods) == 1 {
			beta = p.BetaOn
		} else if t.HasUS() {
			beta = max(p.BetaOn, p.BetaOff)
		}
		for _, period := range t.Periods {
			var alphas float64
			for _, name := range period.Stimuli {
				alphas += p.Alpha.Of(name)
			}
			if !t.Probe && beta*alphas > maxRate {
				return fmt.Errorf("beta times the sum of the alphas is %.4g, and above %d the model diverges; lower alpha or beta", beta*alphas, maxRate)
			}
		}
		return nil
	})
}

// maxRate is the share of an error that a trial may remove. Any more leaves a larger error than before.
const maxRate = 2

type rescorlaWagner Parameters

func (m rescorlaWagner) Learner(g *Group, _ *rand.Rand) Learner {
	l := &rwLearner{betaOn: m.BetaOn, betaOff: m.BetaOff, lambda: m.Lambda}
	for i, name := range g.Stimuli {
		l.units, l.alphas = append(l.units, Unit{Stimulus: i}), append(l.alphas, m.Alpha.Of(name))
	}
	return l
}

type rwLearner struct {
	units                   []Unit
	alphas                  []float64
	betaOn, betaOff, lambda float64
}

func (l *rwLearner) Units() []Unit { return l.units }

func (l *rwLearner) Present(t *Trial, _ *Trace) float64 {
	units, alphas := l.units, l.alphas[:len(l.units)]
	response := totalStrength(units, t.Stimuli)
	if t.Probe {
		return response
	}
	for i := range t.Lessons {
		lesson, expected := &t.Lessons[i], response
		if len(t.Lessons) > 1 {
			expected = totalStrength(units, lesson.Stimuli)
		}
		beta, surprise := l.betaOff, -expected
		if lesson.US && t.Reinforced {
			beta, surprise = l.betaOn, l.lambda-expected
		}
		for _, i := range lesson.Stimuli {
			units[i].Strength += alphas[i] * beta * surprise
		}
	}
	return response
}

func totalStrength(units []Unit, stimuli []int) (sum float64) {
	for _, i := range stimuli {
		sum += units[i].Strength
	}
	return sum
}
