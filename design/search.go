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
)

// searcher runs the exact search (cegis) and the local search (annealer), each where it does best.
type searcher struct {
	kernel bitslice.Kernel
	seed   uint64
}

// errImpossible reports a proof that a problem has no solution. A search that only gave up reports sat.ErrBudget.
var errImpossible = errors.New("impossible")

// unsolved reports whether a search ended without a solution, by proof or for lack of budget, and not by a fault.
func unsolved(err error) bool { return err == errImpossible || err == sat.ErrBudget }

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
		found, err := spend(budget, evenShare(len(views)-i), func(budget *sat.Budget) (*solution, error) {
			return s.findView(ctx, budget, v)
		})
		if !unsolved(err) || err == errImpossible && v.original {
			return found, err
		}
	}
	return nil, sat.ErrBudget
}

// minGroupShare is the least share of the remaining budget that a group of gaits gets. It is large because the
// hardest group comes first, and if that fails the others are of no use.
const minGroupShare = 0.6

// findView returns any solution of one view.
func (s searcher) findView(ctx context.Context, budget *sat.Budget, v view) (*solution, error) {
	found := &solution{view: v, modes: make([]network.Mode, len(v.cycles)), recoveries: make([]Recovery, len(v.cycles))}
	groups := v.groups()
	longestFirst := func(a, b []int) int { return len(v.cycles[b[0]]) - len(v.cycles[a[0]]) }
	slices.SortStableFunc(groups, longestFirst)
	for i, group := range groups {
		share := max(minGroupShare, evenShare(len(groups)-i))
		modes, err := spend(budget, share, func(budget *sat.Budget) ([]network.Mode, error) {
			return s.findGroup(ctx, budget, v.problem, group)
		})
		if err != nil {
			return nil, err
		}
		if err := found.accept(ctx, group, modes); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// minAnnealingBound is the least recovery that annealing starts by asking for, when the spec sets none. It needs some
// bound, as it simulates that many steps: a loose one is easier to meet, and a tight one cheaper to check.
const minAnnealingBound = 12

// findGroup returns a mode for each gait of a group. It tries the exact search, up to twice the size at which that
// does best, and then annealing.
func (s searcher) findGroup(ctx context.Context, budget *sat.Budget, p *problem, group []int) ([]network.Mode, error) {
	exactly := func(budget *sat.Budget) ([]network.Mode, error) {
		return newCEGIS(p, attracts, group).solve(ctx, budget, slices.Repeat([]int{p.recovery}, len(group)))
	}
	if p.Hidden > 0 {
		return exactly(budget)
	}
	if p.neurons() <= 2*exactNeurons {
		modes, err := spend(budget, exactShare(p.neurons()), exactly)
		if err != sat.ErrBudget {
			return modes, err
		}
	}
	bound := p.recovery
	if bound == unbounded {
		bound = max(p.neurons()+len(p.cycles[group[0]]), minAnnealingBound)
	}
	mode, _, err := s.anneal(ctx, budget, p, group[0], nil, bound, bound)
	if mode == nil {
		return nil, cmp.Or(err, sat.ErrBudget)
	}
	return []network.Mode{*mode}, nil
}

// exactShare is the part of a budget that the exact search gets before the local one. It gets most where it
// does better. Elsewhere it gets a little, because it is the one that can prove a bound or an impossibility.
func exactShare(neurons int) float64 {
	if neurons <= exactNeurons {
		return 0.7
	}
	return 0.1
}

// chains is how many annealers run side by side. It is fixed so that the result does not depend on the number of cores.
const chains = 2

// coldTemperatures are the chains' temperatures when they start from random rules. Most states then fail and the cost
// is nearly flat, so only a cool search makes headway. They differ so as not to stake all on one value.
var coldTemperatures = [chains]float64{0.1, 0.03}

// warmTemperature is for a start from a mode that works, which is a local minimum that the search has to leave.
const warmTemperature = 0.2

// anneal looks for a mode for gait g that recovers within highest steps, and then within one fewer each time, down to
// lowest. It returns the fastest that it finds and the bound that this meets, or nil. It starts from a mode, if given
// one. If the context ends, it returns what it has, with the error.
func (s searcher) anneal(
	ctx context.Context, budget *sat.Budget, p *problem, g int, start *network.Mode, highest, lowest int,
) (*network.Mode, int, error) {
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
		r.bound = highest + 1
		r.budget = *budget // the chains run at the same time, so each may spend it all
		group.Go(func() error {
			a := newAnnealer(s.kernel, p, g, slices.Clone(lists), rand.New(rand.NewPCG(s.seed, uint64(1+chain))))
			temperature := coldTemperatures[chain]
			if start != nil {
				a.adopt(*start)
				temperature = warmTemperature
			}
			for r.bound > lowest {
				mode, err := a.solve(ctx, &r.budget, r.bound-1, temperature)
				if mode == nil || err != nil {
					return err
				}
				r.mode = mode
				r.bound--
			}
			return nil
		})
	}
	err := group.Wait()
	best := results[0]
	for _, r := range results {
		*budget = min(*budget, r.budget)
		if r.bound < best.bound {
			best = r
		}
	}
	return best.mode, best.bound, err
}

// accept stores a group's modes and measures their recoveries. Every state must be known to reach the gait.
func (s *solution) accept(ctx context.Context, group []int, modes []network.Mode) error {
	steps := make([]int, len(group))
	ctx = context.WithoutCancel(ctx)
	err := parallel.Each(ctx, len(group), nil, func(i int) (err error) {
		steps[i], err = recovery(ctx, modes[i])
		return err
	})
	if err != nil {
		return err
	}
	for i, g := range group {
		// If any state is off the gait, then no network recovers in fewer than one step.
		bound := max(s.recoveries[g].Bound, min(steps[i], 1))
		s.modes[g] = modes[i]
		s.recoveries[g] = Recovery{steps[i], bound}
	}
	return nil
}
