package design

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// construct returns modes for any gaits, without a search. They switch in one step and recover in two.
//
// The hidden neurons are a one-hot ring counter, with a group of neurons for each step but the last, at which all are
// off. A group comes on only if the one before it is the only one on, so any invalid pattern clears in a step. The
// outputs decode the ring. One that is on in the first step is on unless an active group's next step has it off. Any
// other is on if the active groups whose next step has it on outnumber those whose next step has it off.
//
// With one neuron in a group, an invalid pattern can turn on a forbidden set: for example three outputs, each pair of
// which is on in some step. Larger groups prevent that. Each output that is on in a step gets its own neuron of the
// group, which votes for it alone, and against every output that is off in that step. No step has all of a forbidden
// set on, so the votes for the set sum to at most zero, and it is never all on.
func construct(p *problem, groupSize int) (modes []network.Mode) {
	outputs := p.outputs()
	neurons := outputs + (p.longestCycle()-1)*groupSize
	for _, cycle := range p.cycles {
		groups := len(cycle) - 1
		// vote returns the rule that fires if the weights of the hidden neurons that are on sum to at least lead.
		vote := func(lead int, weight func(group, member int) int) network.Rule {
			rule := network.Threshold{T: 2 * lead}
			for hidden := range groups * groupSize {
				if w := weight(hidden/groupSize, hidden%groupSize); w != 0 {
					rule.Inputs = append(rule.Inputs, network.Input{Neuron: outputs + hidden, Weight: w})
					rule.T -= w
				}
			}
			return rule
		}
		var mode network.Mode
		for i := range outputs {
			lead := 1
			if cycle[0].On(i) {
				lead = 0
			}
			mode.Rules = append(mode.Rules, vote(lead, func(group, member int) int {
				next := cycle[group+1]
				switch {
				case !next.On(i):
					return -1
				case member == onCount(next[:i])%groupSize:
					return lead
				}
				return 0
			}))
		}
		for hidden := range neurons - outputs {
			own := hidden / groupSize
			lead := 1
			if own == 0 && groups > 0 { // the first group comes on when all are off
				lead = 0
			}
			mode.Rules = append(mode.Rules, vote(lead, func(group, member int) int {
				switch {
				case member > 0 || own >= groups:
					return 0
				case group == own-1:
					return 1
				}
				return -1
			}))
		}
		for t, step := range cycle {
			active := func(hidden int) bool { return hidden/groupSize == t && t < groups }
			mode.Orbit = append(mode.Orbit, step+network.NewState(neurons-outputs, active))
		}
		modes = append(modes, mode)
	}
	return modes
}

func onCount(s network.State) int { return strings.Count(string(s), "+") }

// safeGroupSize is the size of group at which construct is safe for any forbidden sets.
func safeGroupSize(p *problem) (size int) {
	for _, step := range slices.Concat(p.cycles...) {
		size = max(size, onCount(step))
	}
	return max(size, 1)
}

// constructedSolution returns the smaller of two constructions that meets the spec, or nil if neither does.
func constructedSolution(ctx context.Context, spec *gait.Spec) (*solution, Kind) {
	p := newProblem(spec, Kind{})
	for _, size := range []int{1, safeGroupSize(p)} {
		kind := Kind{Neuron: gait.Ternary, Hidden: (p.longestCycle() - 1) * size}
		if kind.Hidden > mostHidden(spec) || spec.Limits.Neuron == gait.ThreeOne {
			break
		}
		found := &solution{
			view:       view{problem: p},
			modes:      construct(p, size),
			recoveries: make([]Recovery, len(p.cycles)),
		}
		sound := found.accept(ctx, indices(len(p.cycles)), found.modes) == nil
		for g, mode := range found.modes {
			unsafe, err := orbit.Coactivation(ctx, mode, p.forbidden)
			inTime := p.recovery == unbounded || found.recoveries[g].Steps <= p.recovery
			sound = sound && unsafe == "" && err == nil && inTime
			for _, rule := range mode.Rules {
				kind.Inputs = max(kind.Inputs, len(rule.(network.Threshold).Inputs))
			}
		}
		if sound && kind.Inputs <= cmp.Or(spec.Limits.MaxInputs, kind.Inputs) {
			return found, kind
		}
	}
	return nil, Kind{}
}
