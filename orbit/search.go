package orbit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// A search keeps at most so many bytes of states, and so many gates.
const (
	searchBytes = 1 << 28
	searchGates = 1 << 22
)

// search finds attractors by SAT, after Dubrova and Teslenko (2011). It asks for a path of some length that ends on
// no known attractor, and follows it on. That finds a new attractor, or shows that the path must be longer. Once there
// is no such path, none is left: a state of any attractor starts paths of every length.
func (t task) search(ctx context.Context) Mode {
	f := &finder{task: t, next: t.step.Evaluator(), known: map[network.State]bool{}, solver: sat.New(), mode: Mode{Method: Search}}
	if t.declared != nil {
		f.follow(ctx, t.declared[0])
	}
	f.run(ctx)
	rest := f.mode.Attractors
	if t.declared != nil && len(rest) > 0 {
		rest[0].States[0], rest = t.declared[0], rest[1:]
	}
	slices.SortFunc(rest, func(a, b Attractor) int { return cmp.Or(a.Period-b.Period, cmp.Compare(b.States[0], a.States[0])) })
	f.mode.Count, f.mode.Attractors = uint64(len(f.mode.Attractors)), f.mode.Attractors[:min(len(f.mode.Attractors), t.list)]
	t.spell(f.mode.Attractors)
	return f.mode
}

type finder struct {
	task
	next   logic.Evaluator
	known  map[network.State]bool // states that lead to a known attractor
	cyclic []network.State        // the states of those attractors
	solver *sat.Solver
	scout  *scout
	end    []logic.Signal // the last state of the path
	mode   Mode
}

func (f *finder) run(ctx context.Context) {
	f.end = f.solver.Unknowns(f.step.Inputs)
	excluded, length, budget := 0, 0, sat.Budget(math.MaxInt64)
	for longer := true; len(f.mode.Attractors) <= f.list && f.solver.Nodes() < searchGates; {
		if longer {
			more := max(length, 4)
			f.end, length, excluded = f.solver.Iterate(f.step, f.end, more), length+more, 0
		}
		f.exclude(f.cyclic[excluded:])
		excluded = len(f.cyclic)
		found, err := f.solver.Solve(ctx, &budget)
		if !found {
			f.mode.Finished = err == nil
			return
		}
		before := len(f.cyclic)
		if !f.follow(ctx, network.NewState(len(f.end), func(i int) bool { return f.solver.Value(f.end[i]) })) {
			return
		}
		if longer = len(f.cyclic) == before; !longer && len(f.mode.Attractors) >= scoutFrom && !f.explore(ctx, before) {
			return
		}
	}
}

// exclude keeps the path from ending on the states: by a clause each or, for many, by what they have in common.
func (f *finder) exclude(states []network.State) {
	if len(states) > 128 {
		f.solver.Require(f.solver.OneOf(f.end, states).Not())
		return
	}
	differs := make([]logic.Signal, len(f.end))
	for _, state := range states {
		for i, signal := range f.end {
			differs[i] = signal.Is(!state.On(i))
		}
		f.solver.Require(differs...)
	}
}

// scoutFrom is the number of attractors at which there are likely to be many more.
const scoutFrom = 8

// explore scouts around the cyclic states from a place on, and then around what that finds. It fails as follow does.
func (f *finder) explore(ctx context.Context, from int) bool {
	if f.scout == nil {
		f.scout, from = newScout(f.kernel, f.step), 0
	}
	for from < len(f.cyclic) && len(f.mode.Attractors) <= f.list {
		states := f.cyclic[from:min(from+bitslice.Lanes/8, len(f.cyclic))]
		from += len(states)
		for _, state := range f.scout.around(states) {
			if !f.follow(ctx, state) {
				return false
			}
		}
	}
	return true
}

// follow walks from a state to its attractor, and records that if it is new. It fails if the walk is too long.
func (f *finder) follow(ctx context.Context, state network.State) bool {
	var path []network.State
	for ; !f.known[state]; state = f.next.State(state) {
		if len(f.known)*(len(state)+64) > searchBytes || ctx.Err() != nil {
			return false
		}
		f.known[state], path = true, append(path, state)
	}
	if entry := slices.Index(path, state); entry >= 0 {
		cycle := path[entry:]
		f.cyclic = append(f.cyclic, cycle...)
		f.mode.Attractors = append(f.mode.Attractors, Attractor{Period: len(cycle), States: []network.State{slices.Max(cycle)}})
	}
	return true
}
