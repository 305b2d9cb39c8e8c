package design

import (
	"context"
	"math/bits"
	"math/rand/v2"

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

// shrink looks for modes that recover as fast, and have fewer inputs or share more of them. The solution is sound
// whenever it returns.
func (s searcher) shrink(ctx context.Context, budget *sat.Budget, found *solution) error {
	if len(found.modes) == 1 && found.Inputs <= 3 {
		return nil
	}
	if found.Hidden == 0 && (found.neurons() > exactNeurons || found.Inputs > 3) {
		if err := spendOn(budget, 0.7, func(budget *sat.Budget) error { return s.trim(ctx, budget, found) }); err != nil {
			return err
		}
	}
	if found.neurons() > hiddenNeurons {
		return nil
	}
	var bounds []int
	for _, r := range found.recoveries {
		bounds = append(bounds, r.Steps)
	}
	e := newExact(found.problem, attracts, count(len(found.modes)))
	for stage, measure := range []func(inputs, modes int) int{luts, wires} {
		if stage == 1 {
			*budget /= 100
		}
		best := area(found.modes, measure)
		atLeast := e.area(measure, best+1)
		for {
			smaller, err := e.solve(ctx, budget, bounds, atLeast[best].Not())
			if inconclusive(err) {
				break
			} else if err != nil {
				return err
			}
			found.modes, best = smaller, area(smaller, measure)
		}
		e.Require(atLeast[best+1].Not())
	}
	return nil
}

// trim takes each mode in turn, and swaps its rules for ones that add fewer inputs to the other modes'.
func (s searcher) trim(ctx context.Context, budget *sat.Budget, found *solution) error {
	for g := range found.modes {
		mode, err := spend(budget, 1/float64(len(found.modes)-g), func(budget *sat.Budget) (network.Mode, error) {
			random := rand.New(rand.NewPCG(s.seed, 0))
			lists, _ := candidates(found.Kind, found.cycles[g], random, new(sat.Budget))
			shared := make([]uint64, len(lists))
			for other, mode := range found.modes {
				for i, rule := range mode.Rules {
					if c := asCandidate(rule); other == g {
						lists[i] = append(lists[i], c) // so that no list is empty
					} else {
						shared[i] |= c.plus | c.minus
					}
				}
			}
			l := newLocal(s.kernel, found.problem, g, lists, random)
			l.adopt(found.modes[g])
			return l.trim(ctx, budget, max(found.recoveries[g].Steps, 1), func(i int, c candidate) int { return bits.OnesCount64(shared[i] | c.plus | c.minus) })
		})
		if found.modes[g] = mode; err != nil {
			return err
		}
	}
	return nil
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
		for inputs, atLeast := range e.Tally(reads, min(len(reads), e.problem.Inputs*len(e.modes))) {
			for ; counted < measure(inputs, len(e.modes)); counted++ {
				units = append(units, atLeast)
			}
		}
	}
	return e.Tally(units, most)
}
