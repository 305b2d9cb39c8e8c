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

const (
	// firstLength is the length of the first path. It doubles whenever it proves too short, so it can start small.
	firstLength = 4
	// maxBlockingClauses is the most states that are excluded by a clause each. More are excluded by one decision
	// diagram, which has gates to pay for but shares what the states have in common.
	maxBlockingClauses = 128
	// sampleFrom is the number of attractors at which there are likely to be many more, so that sampling pays.
	sampleFrom = 8
	// samplesPerState is the fewest perturbed copies that are made of each state of a known attractor.
	samplesPerState = 8
)

// search finds attractors by bounded model checking, after Dubrova and Teslenko (2011). It asks for a path of some
// length that ends on no known attractor, and follows it on. That finds a new attractor, or shows that the path must
// be longer. Once there is no such path, none is left: a state of any attractor starts paths of every length.
func (t task) search(ctx context.Context) Mode {
	s := &satSearch{
		task:   t,
		next:   t.step.Evaluator(),
		known:  map[network.State]bool{},
		solver: sat.New(),
		mode:   Mode{Method: Search},
	}
	if t.declared != nil {
		s.follow(ctx, t.declared[0])
	}
	s.mode.StoppedBy = s.run(ctx)
	s.mode.Finished = s.mode.StoppedBy == ""
	rest := s.mode.Attractors
	if t.declared != nil && len(rest) > 0 {
		rest[0].States[0] = t.declared[0]
		rest = rest[1:]
	}
	slices.SortFunc(rest, func(a, b Attractor) int {
		return cmp.Or(a.Period-b.Period, cmp.Compare(b.States[0], a.States[0]))
	})
	s.mode.Count = uint64(len(s.mode.Attractors))
	return s.mode
}

// satSearch is the state of a search by SAT.
type satSearch struct {
	task
	next    logic.Evaluator
	known   map[network.State]bool // states that lead to a known attractor
	cyclic  []network.State        // the states of those attractors
	solver  *sat.Solver
	sampler *sampler
	end     []logic.Signal // the last state of the path
	mode    Mode
}

// stop returns the reason that the search cannot go on, or "".
func (s *satSearch) stop(ctx context.Context) Stop {
	switch {
	case ctx.Err() != nil:
		return stopOf(ctx)
	case len(s.mode.Attractors) > s.list:
		return ListLimit
	case len(s.mode.Attractors) > s.listable() || s.spare() < 0:
		return MemoryLimit
	}
	return ""
}

func (s *satSearch) spare() Memory {
	return s.memory - Memory(s.solver.Bytes()) - Memory(len(s.known))*stateBytes(s.step.Inputs)
}

// run returns "" once it has proven that no attractor is left.
func (s *satSearch) run(ctx context.Context) Stop {
	s.end = s.solver.Unknowns(s.step.Inputs)
	length, wanted := 0, firstLength
	excluded := 0 // how many of the cyclic states the path is kept from ending on
	for s.stop(ctx) == "" {
		switch {
		case length < wanted:
			s.end = s.solver.Apply(s.step, s.end)
			s.solver.Encode()
			length++
			excluded = 0
		case excluded < len(s.cyclic):
			s.exclude(ctx, s.cyclic[excluded:])
			excluded = len(s.cyclic)
		default:
			work := sat.Budget(workSlice)
			found, err := s.solver.Solve(ctx, &work)
			if !found && err == nil {
				return ""
			}
			if found && !s.takeSolution(ctx) {
				wanted = 2 * length
			}
		}
	}
	return s.stop(ctx)
}

// takeSolution follows the solver's path on, and reports whether that led to a new attractor.
func (s *satSearch) takeSolution(ctx context.Context) bool {
	before := len(s.cyclic)
	s.follow(ctx, network.NewState(len(s.end), func(i int) bool { return s.solver.Value(s.end[i]) }))
	if len(s.cyclic) > before && len(s.mode.Attractors) >= sampleFrom {
		s.explore(ctx, before)
	}
	return len(s.cyclic) > before
}

// exclude keeps the path from ending on the states: by a clause each or, for many, by what they have in common.
func (s *satSearch) exclude(ctx context.Context, states []network.State) {
	if len(states) > maxBlockingClauses {
		among, finished := s.solver.OneOfWhile(s.end, states, func() bool {
			s.solver.Encode()
			return s.stop(ctx) == ""
		})
		if finished {
			s.solver.Require(among.Not())
		}
		return
	}
	differs := make([]logic.Signal, len(s.end))
	for _, state := range states {
		for i, signal := range s.end {
			differs[i] = signal.Is(!state.On(i))
		}
		s.solver.Require(differs...)
	}
}

// explore samples around f.cyclic[from:], and then around the attractors that this finds.
func (s *satSearch) explore(ctx context.Context, from int) {
	if s.sampler == nil {
		s.sampler = newSampler(s.kernel, s.step)
		from = 0
	}
	for from < len(s.cyclic) && s.stop(ctx) == "" {
		states := s.cyclic[from:min(from+bitslice.Lanes/samplesPerState, len(s.cyclic))]
		from += len(states)
		for _, state := range s.sampler.around(states) {
			s.follow(ctx, state)
		}
	}
}

// follow walks from a state to its attractor, and records that if it is new. It gives up if the search must stop.
func (s *satSearch) follow(ctx context.Context, state network.State) {
	var path []network.State
	for ; !s.known[state]; state = s.next.State(state) {
		if s.stop(ctx) != "" {
			return
		}
		s.known[state] = true
		path = append(path, state)
	}
	if entry := slices.Index(path, state); entry >= 0 {
		cycle := path[entry:]
		s.cyclic = append(s.cyclic, cycle...)
		found := Attractor{Period: len(cycle), States: []network.State{slices.Max(cycle)}}
		s.mode.Attractors = append(s.mode.Attractors, found)
	}
}
