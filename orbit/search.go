package orbit

import (
	"cmp"
	"context"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// workSlice is how much the solver does between looks at its memory, which grows as it learns: about a second's work.
const workSlice = 100_000_000

// search finds attractors by SAT, after Dubrova and Teslenko (2011). It asks for a path of some length that ends on
// no known attractor, and follows it on. That finds a new attractor, or shows that the path must be longer. Once there
// is no such path, none is left: a state of any attractor starts paths of every length.
func (t task) search(ctx context.Context) Mode {
	f := &finder{task: t, next: t.step.Evaluator(), known: map[network.State]bool{}, solver: sat.New(), mode: Mode{Method: Search}}
	if t.declared != nil {
		f.follow(ctx, t.declared[0])
	}
	f.mode.StoppedBy = f.run(ctx)
	f.mode.Finished = f.mode.StoppedBy == ""
	rest := f.mode.Attractors
	if t.declared != nil && len(rest) > 0 {
		rest[0].States[0], rest = t.declared[0], rest[1:]
	}
	slices.SortFunc(rest, func(a, b Attractor) int { return cmp.Or(a.Period-b.Period, cmp.Compare(b.States[0], a.States[0])) })
	f.mode.Count = uint64(len(f.mode.Attractors))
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

// stop returns the reason that the search cannot go on, or "".
func (f *finder) stop(ctx context.Context) Stop {
	switch {
	case ctx.Err() != nil:
		return stopOf(ctx)
	case len(f.mode.Attractors) > f.list:
		return ListLimit
	case len(f.mode.Attractors) > f.listable() || f.spare() < 0:
		return MemoryLimit
	}
	return ""
}

func (f *finder) spare() Memory {
	return f.memory - Memory(f.solver.Bytes()) - Memory(len(f.known))*stateBytes(f.step.Inputs)
}

// run returns "" once it has proven that no attractor is left.
func (f *finder) run(ctx context.Context) Stop {
	f.end = f.solver.Unknowns(f.step.Inputs)
	excluded, length, wanted := 0, 0, 4
	for f.stop(ctx) == "" {
		switch {
		case length < wanted:
			f.end = f.solver.Apply(f.step, f.end)
			f.solver.Encode()
			length, excluded = length+1, 0
		case excluded < len(f.cyclic):
			f.exclude(ctx, f.cyclic[excluded:])
			excluded = len(f.cyclic)
		default:
			work := sat.Budget(workSlice)
			found, err := f.solver.Solve(ctx, &work)
			if !found && err == nil {
				return ""
			}
			if found && !f.takeSolution(ctx) {
				wanted = 2 * length
			}
		}
	}
	return f.stop(ctx)
}

// takeSolution follows the solver's path on, and reports whether that led to a new attractor.
func (f *finder) takeSolution(ctx context.Context) bool {
	before := len(f.cyclic)
	f.follow(ctx, network.NewState(len(f.end), func(i int) bool { return f.solver.Value(f.end[i]) }))
	if len(f.cyclic) > before && len(f.mode.Attractors) >= scoutFrom {
		f.explore(ctx, before)
	}
	return len(f.cyclic) > before
}

// exclude keeps the path from ending on the states: by a clause each or, for many, by what they have in common.
func (f *finder) exclude(ctx context.Context, states []network.State) {
	if len(states) > 128 {
		among, finished := f.solver.OneOfWhile(f.end, states, func() bool {
			f.solver.Encode()
			return f.stop(ctx) == ""
		})
		if finished {
			f.solver.Require(among.Not())
		}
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

// explore scouts around the cyclic states from a place on, and then around what that finds.
func (f *finder) explore(ctx context.Context, from int) {
	if f.scout == nil {
		f.scout, from = newScout(f.kernel, f.step), 0
	}
	for from < len(f.cyclic) && f.stop(ctx) == "" {
		states := f.cyclic[from:min(from+bitslice.Lanes/8, len(f.cyclic))]
		from += len(states)
		for _, state := range f.scout.around(states) {
			f.follow(ctx, state)
		}
	}
}

// follow walks from a state to its attractor, and records that if it is new. It gives up if the search must stop.
func (f *finder) follow(ctx context.Context, state network.State) {
	var path []network.State
	for ; !f.known[state]; state = f.next.State(state) {
		if f.stop(ctx) != "" {
			return
		}
		f.known[state], path = true, append(path, state)
	}
	if entry := slices.Index(path, state); entry >= 0 {
		cycle := path[entry:]
		f.cyclic = append(f.cyclic, cycle...)
		f.mode.Attractors = append(f.mode.Attractors, Attractor{Period: len(cycle), States: []network.State{slices.Max(cycle)}})
	}
}
