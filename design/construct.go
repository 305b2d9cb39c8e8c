package design

import (
	"slices"
	"strings"

	"example.com/ashinami/network"
)

// construct returns modes for any gaits, without a search. They switch in one step and recover in two.
//
// The hidden neurons are a ring with a group for each step but the last, at which all are off. A group comes on
// only if the one before is alone, so any other pattern dies in a step. An output that is on in the first step is on
// unless a group forbids it. Any other is on if the groups that want it outvote those that do not.
//
// With one neuron in a group, a muddled ring can turn on three outputs that are each wanted with either other. With
// enough that each output of a step has a neuron of its own to vote for it, that neuron also votes against every
// output that the step lacks. The votes for a forbidden set then sum to nothing, so it is never all on.
func construct(p *problem, groupSize int) (modes []network.Mode) {
	outputs := p.outputs()
	neurons := outputs + (p.longestCycle()-1)*groupSize
	for _, cycle := range p.cycles {
		groups := len(cycle) - 1
		// vote returns the rule that needs so many more neurons on with weight +1 than with -1.
		vote := func(lead int, weight func(group, member int) int) network.Rule {
			rule := network.Threshold{T: 2 * lead}
			for hidden := range groups * groupSize {
				if w := weight(hidden/groupSize, hidden%groupSize); w != 0 {
					rule.Inputs, rule.T = append(rule.Inputs, network.Input{Neuron: outputs + hidden, Weight: w}), rule.T-w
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
				if next := cycle[group+1]; !next.On(i) {
					return -1
				} else if member == onCount(next[:i])%groupSize {
					return lead
				}
				return 0
			}))
		}
		for hidden := range neurons - outputs {
			own := hidden / groupSize
			mode.Rules = append(mode.Rules, vote(min(own+1-min(groups, 1), 1), func(group, member int) int {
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
			mode.Orbit = append(mode.Orbit, step+network.NewState(neurons-outputs, func(hidden int) bool { return hidden/groupSize == t && t < groups }))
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
