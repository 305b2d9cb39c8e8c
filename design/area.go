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
	const lutSize = 6
	modeBits := bits.Len(uint(modes - 1))
	extra := max(inputs+modeBits-lutSize, 0)
	return 1 + (extra+1)/2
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

const (
	// trimShare is the part of the budget for the greedy pass, in the large problems that have one. It is most of it,
	// because the exact search does best on small ones.
	trimShare = 0.7
	// wiresBudgetDivisor cuts the budget once LUTs are settled, as fewer wires are only a small gain.
	wiresBudgetDivisor = 100
)

// reduceArea looks for modes that recover as fast, and have fewer inputs or share more of them. The solution still
// meets the spec if it stops early.
func (s searcher) reduceArea(ctx context.Context, budget *sat.Budget, found *solution) error {
	if len(found.modes) == 1 && found.Inputs <= 3 {
		return nil
	}
	if found.Hidden == 0 && (found.neurons() > exactNeurons || found.Inputs > 3) {
		err := spendOn(budget, trimShare, func(budget *sat.Budget) error { return s.trim(ctx, budget, found) })
		if err != nil {
			return err
		}
	}
	if found.neurons() > jointNeurons {
		return nil
	}
	var bounds []int
	for _, r := range found.recoveries {
		bounds = append(bounds, r.Steps)
	}
	e := newCEGIS(found.problem, attracts, indices(len(found.modes)))
	for stage, measure := range []func(inputs, modes int) int{luts, wires} {
		if stage == 1 {
			*budget /= wiresBudgetDivisor
		}
		best := area(found.modes, measure)
		atLeast := e.area(measure, best+1)
		for {
			smaller, err := e.solve(ctx, budget, bounds, atLeast[best].Not())
			if unsolved(err) {
				break
			}
			if err != nil {
				return err
			}
			found.modes = smaller
			best = area(smaller, measure)
		}
		e.Require(atLeast[best+1].Not()) // the next measure may not undo this one
	}
	return nil
}

// trim takes each mode in turn, and swaps its rules for ones that add fewer inputs to the other modes'.
func (s searcher) trim(ctx context.Context, budget *sat.Budget, found *solution) error {
	for g := range found.modes {
		mode, err := spend(budget, evenShare(len(found.modes)-g), func(budget *sat.Budget) (network.Mode, error) {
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
			a := newAnnealer(s.kernel, found.problem, g, lists, random)
			a.adopt(found.modes[g])
			inputs := func(i int, c candidate) int { return bits.OnesCount64(shared[i] | c.plus | c.minus) }
			return a.trim(ctx, budget, max(found.recoveries[g].Steps, 1), inputs)
		})
		found.modes[g] = mode
		if err != nil {
			return err
		}
	}
	return nil
}

// area returns, for each total up to most, the signal that the unknown modes measure at least that.
func (e *cegis) area(measure func(inputs, modes int) int, most int) []logic.Signal {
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
