package design

import (
	"context"
	"errors"
	"math/bits"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// luts estimates the six-input LUTs for a neuron that reads so many others over all its modes. The mode's own bits
// take inputs too. Past the first LUT, each takes in about two more inputs.
func luts(inputs, modes int) int {
	if inputs == 0 && modes == 1 {
		return 0
	}
	return 1 + (max(inputs+bits.Len(uint(modes-1))-6, 0)+1)/2
}

// wires is the second measure of area. Fewer help on FPGAs with smaller LUTs.
func wires(inputs, _ int) int { return inputs }

// area sums a measure over the neurons.
func area(modes []network.Mode, measure func(inputs, modes int) int) (total int) {
	for i := range modes[0].Rules {
		reads := map[int]bool{}
		for _, mode := range modes {
			for _, in := range mode.Rules[i].Formula().Inputs() {
				reads[in.Neuron] = true
			}
		}
		total += measure(len(reads), len(modes))
	}
	return total
}

// shrink looks for modes that recover as fast and share more of their inputs.
func shrink(ctx context.Context, budget sat.Budget, spec *gait.Spec, modes []network.Mode, bounds []int) ([]network.Mode, error) {
	if len(modes) == 1 {
		return modes, nil
	}
	gaits := make([]int, len(modes))
	for g := range gaits {
		gaits[g] = g
	}
	e := newExact(spec, attracts, gaits...)
	for _, stage := range []struct {
		measure func(inputs, modes int) int
		budget  sat.Budget
	}{{luts, budget}, {wires, budget / 100}} {
		best := area(modes, stage.measure)
		atLeast := e.area(stage.measure, best+1)
		for {
			smaller, err := e.solve(ctx, &stage.budget, bounds, atLeast[best].Not())
			if err != nil && !errors.Is(err, sat.ErrBudget) {
				return nil, err
			}
			if smaller == nil {
				break
			}
			modes, best = smaller, area(smaller, stage.measure)
		}
		e.Require(atLeast[best+1].Not())
	}
	return modes, nil
}

// area returns, for each total up to most, the signal that the unknown modes measure at least that.
func (e *exact) area(measure func(inputs, modes int) int, most int) []logic.Signal {
	var units []logic.Signal
	for i := range e.modes[0].rules {
		reads := make([]logic.Signal, len(e.modes[0].rules))
		for _, m := range e.modes {
			for j, read := range m.rules[i].reads(e.Solver) {
				reads[j] = e.Any(reads[j], read)
			}
		}
		counted := 0
		for inputs, atLeast := range e.Tally(reads, min(len(reads), fanIn*len(e.modes))) {
			for ; counted < measure(inputs, len(e.modes)); counted++ {
				units = append(units, atLeast)
			}
		}
	}
	return e.Tally(units, most)
}
