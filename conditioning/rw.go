package conditioning

import (
	"fmt"
	"math/rand/v2"
)

// RescorlaWagner is the definition of the default model.
var RescorlaWagner = &Definition{
	Name:       "rw",
	Parameters: []*Parameter{alpha, betaOn, betaOff, lambda},
	New:        NewRescorlaWagner,
	Free:       []string{"alpha", "beta_on", "beta_off", "lambda"},
}

// The defaults are calmr's.
var (
	alpha = &Parameter{
		Name: "alpha", Meaning: "salience of a CS; one number, or A=0.5,B=0.2",
		Default: 0.4, Most: 100, Usual: Between(0, 1), ByStimulus: true,
		NotForUS: "the US's alpha has no part in learning about it, whose rate is beta_on; remove it",
	}
	betaOn = &Parameter{
		Name: "beta_on", Meaning: "learning rate with the US",
		Default: 0.4, Most: 100, Usual: Between(0, 1),
	}
	betaOff = &Parameter{
		Name: "beta_off", Meaning: "learning rate without the US",
		Default: 0.4, Most: 100, Usual: Between(0, 1),
	}
	lambda = &Parameter{
		Name: "lambda", Meaning: "the strength that the US supports",
		Default: 1, Least: -1e6, Most: 1e6,
		Usual: func(_ *Experiment, largest float64) (float64, float64) { return -10 * largest, 10 * largest },
	}
)

// MaxRate is the most of a prediction error that a trial may remove. Any more leaves a larger error than before.
const MaxRate = 2

// NewRescorlaWagner returns the model in which each CS that is present changes by
//
//	alpha × beta × (lambda - the sum of the strengths present)
func NewRescorlaWagner(e *Experiment) (Model, error) {
	m := rescorlaWagner{e.Values(alpha), e.Value(betaOn), e.Value(betaOff), e.Value(lambda)}
	return m, e.EachType(m.checkRate)
}

type rescorlaWagner struct {
	alpha                   ByStimulus
	betaOn, betaOff, lambda float64
}

// checkRate refuses a trial type on which the strengths would swing ever wider.
func (m rescorlaWagner) checkRate(phase *Phase, t *TrialType) error {
	beta := m.betaOff
	if t.HasUS() && phase.Reinforcement == 1 && len(t.Periods) == 1 {
		beta = m.betaOn
	} else if t.HasUS() {
		beta = max(m.betaOn, m.betaOff)
	}
	for _, period := range t.Periods {
		var alphas float64
		for _, name := range period.Stimuli {
			alphas += m.alpha.Of(name)
		}
		if !t.Probe && beta*alphas > MaxRate {
			return fmt.Errorf("beta times the sum of the alphas is %.4g, and above %d the model diverges; lower alpha or beta", beta*alphas, MaxRate)
		}
	}
	return nil
}

func (m rescorlaWagner) Learner(g *Group, _ *rand.Rand) Learner {
	l := &rwLearner{betaOn: m.betaOn, betaOff: m.betaOff, lambda: m.lambda}
	for i, name := range g.Stimuli {
		l.units = append(l.units, Unit{Stimulus: i})
		l.alphas = append(l.alphas, m.alpha.Of(name))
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
	for i := range t.Episodes {
		episode, expected := &t.Episodes[i], response
		if len(t.Episodes) > 1 {
			expected = totalStrength(units, episode.Stimuli)
		}
		beta, predictionError := l.betaOff, -expected
		if episode.US && t.Reinforced {
			beta, predictionError = l.betaOn, l.lambda-expected
		}
		for _, i := range episode.Stimuli {
			units[i].Strength += alphas[i] * beta * predictionError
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
