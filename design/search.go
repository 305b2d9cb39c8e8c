package design

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/parallel"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// searcher runs the exact and the local search, each where it does best.
type searcher struct {
	kernel bitslice.Kernel
	seed   uint64
}

// errImpossible reports a proof that a problem has no solution. A search that only gave up reports sat.ErrBudget.
var errImpossible = errors.New("impossible")

func inconclusive(err error) bool { return err == errImpossible || err == sat.ErrBudget }

// spendOn runs a step on a share of the budget, and returns to the budget what the step leaves.
func spendOn(budget *sat.Budget, share float64, step func(*sat.Budget) error) error {
	part := sat.Budget(float64(*budget) * share)
	*budget -= part
	err := step(&part)
	*budget += part
	return err
}

// spend is spendOn for a step with a result.
func spend[T any](budget *sat.Budget, share float64, step func(*sat.Budget) (T, error)) (result T, err error) {
	err = spendOn(budget, share, func(part *sat.Budget) (err error) {
		result, err = step(part)
		return err
	})
	return result, err
}

// solution is a mode for each gait of a view, with what is known of their recoveries.
type solution struct {
	view
	modes      []network.Mode
	recoveries []Recovery
}

// find returns any solution of a problem.
func (s searcher) find(ctx context.Context, budget *sat.Budget, p *problem) (*solution, error) {
	views := p.views()
	for i, v := range views {
		found, err := spend(budget, 1/float64(len(views)-i), func(budget *sat.Budget) (*solution, error) { return s.findView(ctx, budget, v) })
		if !inconclusive(err) || err == errImpossible && v.faithful {
			return found, err
		}
	}
	return nil, sat.ErrBudget
}

func (s searcher) findView(ctx context.Context, budget *sat.Budget, v view) (*solution, error) {
	found := &solution{view: v, modes: make([]network.Mode, len(v.cycles)), recoveries: make([]Recovery, len(v.cycles))}
	groups := v.groups()
	slices.SortStableFunc(groups, func(a, b []int) int { return len(v.cycles[b[0]]) - len(v.cycles[a[0]]) }) // the hardest first
	for i, group := range groups {
		modes, err := spend(budget, max(0.6, 1/float64(len(groups)-i)), func(budget *sat.Budget) ([]network.Mode, error) { return s.findGroup(ctx, budget, v.problem, group) })
		if err != nil {
			return nil, err
		}
		if err := found.accept(ctx, group, modes); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (s searcher) findGroup(ctx context.Context, budget *sat.Budget, p *problem, group []int) ([]network.Mode, error) {
	exactly := func(budget *sat.Budget) ([]network.Mode, error) {
		return newExact(p, attracts, group).solve(ctx, budget, slices.Repeat([]int{p.recovery}, len(group)))
	}
	if p.Hidden > 0 {
		return exactly(budget)
	}
	if p.neurons() <= 2*exactNeurons {
		if modes, err := spend(budget, exactShare(p.neurons()), exactly); err != sat.ErrBudget {
			return modes, err
		}
	}
	bound := p.recovery
	if bound == unbounded {
		bound = max(p.neurons()+len(p.cycles[group[0]]), 12)
	}
	mode, _, err := s.anneal(ctx, budget, p, group[0], nil, bound, bound)
	if mode == nil {
		return nil, cmp.Or(err, sat.ErrBudget)
	}
	return []network.Mode{*mode}, nil
}

// exactShare is the part of a budget that the exact search gets before the local one.
func exactShare(neurons int) float64 {
	if neurons <= exactNeurons {
		return 0.7
	}
	return 0.1
}

// chains is how many local searches run side by side. It does not follow the cores, so that results do not.
const chains = 2

// anneal returns the fastest mode that it finds with a recovery from highest down to lowest, or nil. It starts from
// a mode, if given one. If the context ends, it returns what it has, with the error.
func (s searcher) anneal(ctx context.Context, budget *sat.Budget, p *problem, g int, start *network.Mode, highest, lowest int) (*network.Mode, int, error) {
	lists, complete := candidates(p.Kind, p.cycles[g], rand.New(rand.NewPCG(s.seed, 0)), budget)
	if slices.ContainsFunc(lists, func(list []candidate) bool { return len(list) == 0 }) {
		if complete {
			return nil, 0, errImpossible
		}
		return nil, 0, sat.ErrBudget
	}
	var results [chains]struct {
		mode   *network.Mode
		bound  int
		budget sat.Budget
	}
	var group errgroup.Group
	for chain := range results {
		r := &results[chain]
		r.bound, r.budget = highest+1, *budget
		group.Go(func() error {
			l := newLocal(s.kernel, p, g, slices.Clone(lists), rand.New(rand.NewPCG(s.seed, uint64(1+chain))))
			// From nothing, most states fail and the cost is flat, so only a cool search makes headway.
			temperature := [chains]float64{0.1, 0.03}[chain]
			if start != nil {
				l.adopt(*start)
				temperature = 0.2
			}
			for r.bound > lowest {
				mode, err := l.solve(ctx, &r.budget, r.bound-1, temperature)
				if mode == nil || err != nil {
					return err
				}
				r.mode, r.bound = mode, r.bound-1
			}
			return nil
		})
	}
	err := group.Wait()
	best := results[0]
	for _, r := range results {
		if *budget = min(*budget, r.budget); r.bound < best.bound {
			best = r
		}
	}
	return best.mode, best.bound, err
}

// accept takes a group's modes, which are known to draw in every state, and measures their recoveries.
func (s *solution) accept(ctx context.Context, group []int, modes []network.Mode) error {
	steps := make([]int, len(group))
	ctx = context.WithoutCancel(ctx)
	err := parallel.Each(ctx, len(group), nil, func(i int) (err error) {
		steps[i], err = recovery(ctx, modes[i])
		return err
	})
	for i := 0; i < len(group) && err == nil; i++ {
		g := group[i]
		s.modes[g], s.recoveries[g] = modes[i], Recovery{steps[i], max(s.recoveries[g].Bound, min(steps[i], 1))}
	}
	return err
}

// recovery returns the least number of steps that leave no stray. There must be such a number.
func recovery(ctx context.Context, mode network.Mode) (int, error) {
	for steps := 0; ; steps++ {
		if stray, err := orbit.Counterexample(ctx, mode, steps); stray == "" {
			return steps, err
		}
	}
}

// quicken lowers the recoveries, and raises their bounds. The solution is sound whenever it returns.
func (s searcher) quicken(ctx context.Context, budget *sat.Budget, found *solution, progress func(share float64)) error {
	groups := found.groups()
	for i, group := range groups {
		progress(float64(i) / float64(len(groups)))
		err := spendOn(budget, 1/float64(len(groups)-i), func(budget *sat.Budget) error { return s.quickenGroup(ctx, budget, found, group) })
		if err != nil && !inconclusive(err) {
			return err
		}
	}
	return nil
}

func (s searcher) quickenGroup(ctx context.Context, budget *sat.Budget, found *solution, group []int) error {
	exactly := func(budget *sat.Budget) error { return found.quickenExactly(ctx, budget, group) }
	if found.Hidden > 0 {
		return exactly(budget)
	}
	g, r := group[0], &found.recoveries[group[0]]
	if err := spendOn(budget, exactShare(found.neurons()), exactly); err != nil || r.Optimal() {
		return err
	}
	mode, steps, err := s.anneal(ctx, budget, found.problem, g, &found.modes[g], r.Steps-1, r.Bound)
	if mode != nil {
		found.modes[g], r.Steps = *mode, steps
	}
	return err
}

// quickenExactly tries each bound from the least upward: first for all the group's modes at once, then for each.
func (s *solution) quickenExactly(ctx context.Context, budget *sat.Budget, group []int) error {
	e := newExact(s.problem, attracts, group)
	// ask returns the bounds in which the targets recover within so many steps, and the others as they do or freely.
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
		return spend(budget, 1/float64(2+len(group)/2), func(budget *sat.Budget) ([]network.Mode, error) { return e.solve(ctx, budget, bounds) })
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
				if _, err = solve(ask(targets, bound, true)); err == nil {
					continue // it could be faster, but only at another's cost
				}
			}
			switch {
			case err == nil:
				if err := s.accept(ctx, group, modes); err != nil {
					return err
				}
			case err == errImpossible && len(targets) == 1:
				s.recoveries[targets[0]].Bound = bound + 1
			case !inconclusive(err):
				return err
			case s.neurons() > exactNeurons && s.Hidden == 0:
				return nil // the local search does better from here
			}
		}
	}
	return nil
}
