package design

import (
	"context"
	"slices"

	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// recovery returns the least number of steps after which every state is on the gait. There must be such a number.
func recovery(ctx context.Context, mode network.Mode) (int, error) {
	for steps := 0; ; steps++ {
		counterexample, err := orbit.Counterexample(ctx, mode, steps)
		if counterexample == "" {
			return steps, err
		}
	}
}

// reduceRecovery lowers the recoveries, and raises their proven lower bounds. The solution still meets the spec
// if it stops early.
func (s searcher) reduceRecovery(
	ctx context.Context, budget *sat.Budget, found *solution, progress func(share float64),
) error {
	groups := found.groups()
	for i, group := range groups {
		progress(float64(i) / float64(len(groups)))
		err := spendOn(budget, evenShare(len(groups)-i), func(budget *sat.Budget) error {
			return s.reduceGroupRecovery(ctx, budget, found, group)
		})
		if err != nil && !unsolved(err) {
			return err
		}
	}
	return nil
}

func (s searcher) reduceGroupRecovery(ctx context.Context, budget *sat.Budget, found *solution, group []int) error {
	exactly := func(budget *sat.Budget) error { return found.reduceRecoveryExactly(ctx, budget, group) }
	if found.Hidden > 0 {
		return exactly(budget)
	}
	g := group[0]
	r := &found.recoveries[g]
	if err := spendOn(budget, exactShare(found.neurons()), exactly); err != nil || r.Optimal() {
		return err
	}
	mode, steps, err := s.anneal(ctx, budget, found.problem, g, &found.modes[g], r.Steps-1, r.Bound)
	if mode != nil {
		found.modes[g] = *mode
		r.Steps = steps
	}
	return err
}

// reduceRecoveryExactly tries each bound from the least upward: first for all the group's modes at once, then for each.
func (s *solution) reduceRecoveryExactly(ctx context.Context, budget *sat.Budget, group []int) error {
	e := newCEGIS(s.problem, attracts, group)
	// ask returns a bound for each mode of the group. The targets must recover within the given bound. The others
	// must be no slower than they are or, if freely is set, need only meet the spec.
	ask := func(targets []int, bound int, freely bool) (bounds []int) {
		for _, g := range group {
			switch steps := s.recoveries[g].Steps; {
			case slices.Contains(targets, g):
				bounds = append(bounds, min(bound, steps))
			case freely:
				bounds = append(bounds, s.recovery)
			default:
				bounds = append(bounds, steps)
			}
		}
		return bounds
	}
	solve := func(bounds []int) ([]network.Mode, error) {
		// One question gets at most half of what is left, and less in a large group, which has more to ask.
		return spend(budget, evenShare(2+len(group)/2), func(budget *sat.Budget) ([]network.Mode, error) {
			return e.solve(ctx, budget, bounds)
		})
	}
	rounds := slices.Collect(slices.Chunk(group, 1))
	if len(group) > 1 {
		rounds = slices.Insert(rounds, 0, group)
	}
	for _, targets := range rounds {
		slower := func(bound int) bool {
			return slices.ContainsFunc(targets, func(g int) bool { return s.recoveries[g].Steps > bound })
		}
		for bound := 1; slower(bound) && *budget > 0; bound++ {
			modes, err := solve(ask(targets, bound, false))
			if err == errImpossible && len(targets) < len(group) {
				_, err = solve(ask(targets, bound, true))
				if err == nil {
					continue // it could be faster, but only by slowing another mode
				}
			}
			switch {
			case err == nil:
				if err := s.accept(ctx, group, modes); err != nil {
					return err
				}
			case err == errImpossible && len(targets) == 1:
				s.recoveries[targets[0]].Bound = bound + 1
			case !unsolved(err):
				return err
			case s.neurons() > exactNeurons && s.Hidden == 0:
				return nil // the local search does better from here
			}
		}
	}
	return nil
}
