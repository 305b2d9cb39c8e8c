package rwddm

import (
	"errors"
	"fmt"
	"slices"

	"example.com/ashinami/conditioning"
)

var errRunaway = errors.New("its stimuli differ in duration, so each has an asymptote of its own, and as all share one prediction their strengths can grow apart without limit")

// Runaway returns an error for the first compound that has no equilibrium in the equations, or nil. Each CS tends to
// the reward over its own duration, but all share one prediction. The rule nearest does not sum their changes.
func Runaway(e *conditioning.Experiment) error {
	if Compound(e.Value(compound)) == Nearest {
		return nil
	}
	return e.EachType(func(phase *conditioning.Phase, t *conditioning.TrialType) error {
		durations, _ := e.DurationsOf(phase, t) // one that is missing is another check's to report
		unequal := slices.ContainsFunc(durations, func(d conditioning.Duration) bool { return !d.Same(durations[0]) })
		if unequal && t.HasUS() && phase.Reinforcement > 0 && !t.Probe {
			return errRunaway
		}
		return nil
	})
}

// checkCompound returns an error if the model would run away under a rule for compounds that nobody has chosen.
func checkCompound(e *conditioning.Experiment) error {
	if Compound(e.Value(compound)) != Unstated {
		return nil
	}
	if err := Runaway(e); err != nil {
		return fmt.Errorf("%w; give them one duration or, to run it all the same, set compound to sum (the equations), nearest (the authors' rule for blocking) or fastest", err)
	}
	return nil
}
