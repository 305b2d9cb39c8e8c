// Package rwddm is the Rescorla-Wagner drift-diffusion model of Luzardo, Alonso and Mondragón (2017), in which each CS
// has a noisy timer that learns when the US is due. Importing the package registers the model.
package rwddm

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/ashinami/conditioning"
)

// Model is RWDDM's definition.
var Model = &conditioning.Definition{
	Name: "rwddm",
	Parameters: []*conditioning.Parameter{
		alphaT, alphaV, sigma, noise, reward, dt, initialSlope, compound, timers,
		attention, attentionRate, initialSigma, sigmaRate,
	},
	New:         New,
	Timed:       true,
	Step:        func(e *conditioning.Experiment) float64 { return e.Value(dt) },
	Noisy:       Noisy,
	Free:        []string{"alpha_t", "alpha_v", "sigma", "reward"},
	NewSmooth:   newSmooth,
	CheckDesign: checkCompound,
	Runaway:     Runaway,
}

func init() { conditioning.Register(Model) }

// MaxSteps is the most steps of dt in one trial.
const MaxSteps = 10_000_000

// model is RWDDM as it was set up for an experiment.
type model struct {
	Parameters
	smooth bool
}

// New sets RWDDM up for an experiment.
func New(e *conditioning.Experiment) (conditioning.Model, error) { return newModel(e, false) }

// newSmooth is New for fitting. Under one seed its responses change smoothly with the parameters, as a timer uses the
// same random numbers whatever they are. Its timers closely approximate those of New, and a trace changes which
// numbers they draw.
func newSmooth(e *conditioning.Experiment) (conditioning.Model, error) { return newModel(e, Noisy(e)) }

func newModel(e *conditioning.Experiment, smooth bool) (conditioning.Model, error) {
	p := ParametersOf(e)
	return &model{p, smooth}, cmp.Or(CheckTrials(e, p.checkSteps), checkCompound(e))
}

// Noisy reports whether the timers have noise.
func Noisy(e *conditioning.Experiment) bool { return e.Value(noise) > 0 }

// Refine makes an experiment follow the equations closely: it sums compounds, and the shortest duration, which is in
// seconds, takes at least a hundred steps.
func Refine(e *conditioning.Experiment, shortest float64) {
	e.Assign(dt, min(e.Value(dt), shortest/100))
	e.Assign(compound, float64(Sum))
}

// CheckTrials returns an error if no form of RWDDM can run the experiment, or if check fails for a trial type. Check
// gets the duration of each of the type's stimuli.
func CheckTrials(e *conditioning.Experiment, check func(*conditioning.TrialType, []conditioning.Duration) error) error {
	if err := e.CheckParameters(); err != nil {
		return err
	}
	return e.EachType(func(phase *conditioning.Phase, t *conditioning.TrialType) error {
		durations, err := e.DurationsOf(phase, t)
		if err != nil {
			return err
		}
		if !endsTogether(t) {
			return errors.New("in a timed model the stimuli end together, so only the US can follow a >; give them different durations instead")
		}
		if rate := e.Value(alphaV) * float64(len(durations)); !t.Probe && rate > conditioning.MaxRate {
			return fmt.Errorf("alpha_v times the number of stimuli is %.4g, and above %d the model diverges; lower alpha_v", rate, conditioning.MaxRate)
		}
		return check(t, durations)
	})
}

// endsTogether reports whether a trial is one period, or one period and then the US alone.
func endsTogether(t *conditioning.TrialType) bool {
	if len(t.Periods) == 2 {
		return !t.Periods[0].US && len(t.Periods[1].Stimuli) == 0
	}
	return len(t.Periods) == 1
}

func (p Parameters) checkSteps(t *conditioning.TrialType, durations []conditioning.Duration) error {
	for i, name := range t.Stimuli() {
		d := durations[i]
		if shortest, longest := d.Range(); shortest < p.DT || longest/p.DT > MaxSteps {
			return fmt.Errorf("the duration of %s must be from 1 to %d steps of dt, which is %v s; change one of them", name, MaxSteps, p.DT)
		}
		canAverage := t.Probe && d.Same(durations[0]) && p.Timers.Of(name) == 1
		if p.Compound == Average && len(durations) > 1 && !canAverage {
			return errors.New("the rule average is defined only for probes whose stimuli have one duration and one timer each, such as #AB@60")
		}
	}
	return nil
}
