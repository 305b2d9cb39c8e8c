package design

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// candidate is a rule on at most 64 neurons.
type candidate struct {
	plus, minus uint64 // the inputs with each weight
	quorum      int
}

func (c candidate) inputs() int { return bits.OnesCount64(c.plus | c.minus) }

func (c candidate) agreeing(state uint64) int { return bits.OnesCount64(state&c.plus | c.minus&^state) }

// rule returns the candidate as a neuron of a kind. One with no inputs is a constant.
func (c candidate) rule(neuron gait.Neuron) (rule network.Threshold) {
	if c.inputs() == 0 && neuron == gait.ThreeOne { // it has three inputs even if it ignores them
		c = candidate{plus: 0b111, quorum: 4 * c.quorum}
	}
	for set := c.plus | c.minus; set != 0; set &= set - 1 {
		j := bits.TrailingZeros64(set)
		rule.Inputs = append(rule.Inputs, network.Input{Neuron: j, Weight: 2*int(c.plus>>j&1) - 1})
	}
	rule.T = 2*c.quorum - c.inputs() - 1
	return rule
}

// Limits on the lists of candidates: the rules looked at for each number of inputs, and those kept for a neuron.
const (
	mostTried = 1 << 20
	mostKept  = 600
)

// candidates returns, for each neuron, rules that produce its part of a cycle. If the list for a neuron is empty and
// complete is true, there is no such rule.
func candidates(kind Kind, cycle []network.State, random *rand.Rand, budget *sat.Budget) (lists [][]candidate, complete bool) {
	n := len(cycle[0])
	states := make([]uint64, len(cycle)+1)
	for t := range states {
		states[t] = cycle[t%len(cycle)].Bits()
	}
	lists, complete = make([][]candidate, n), kind.Inputs <= lutInputs
	start, seen := make([]int, n), make([]int, n)
	offer := func(c candidate) {
		// By the number of inputs that agree: the neurons that are then on in some step, and those that are off.
		var onAt, offAt [lutInputs + 2]uint64
		for t, state := range states[:len(cycle)] {
			agreeing := c.agreeing(state)
			onAt[agreeing] |= states[t+1]
			offAt[agreeing] |= ^states[t+1]
		}
		*budget -= sat.Budget(1 + len(cycle)/8)
		inputs := c.inputs()
		for c.quorum = min(inputs, 1); c.quorum <= max(inputs, 1); c.quorum++ {
			fits := uint64(1)<<n - 1
			for agreeing := range inputs + 1 {
				if agreeing < c.quorum {
					fits &^= onAt[agreeing]
				} else {
					fits &^= offAt[agreeing]
				}
			}
			for ; fits != 0; fits &= fits - 1 {
				i := bits.TrailingZeros64(fits)
				if seen[i]++; seen[i] <= mostKept {
					lists[i] = append(lists[i], c)
				} else if place := random.IntN(seen[i]); place < mostKept {
					lists[i][start[i]+place] = c
				}
			}
		}
	}
	for inputs := range min(kind.Inputs, lutInputs, n) + 1 {
		if kind.Neuron == gait.ThreeOne && inputs%3 != 0 {
			continue
		}
		for i := range lists {
			start[i], seen[i] = len(lists[i]), 0
		}
		complete = eachSigned(n, inputs, random, offer) && complete
	}
	for i := range lists {
		lists[i] = append(lists[i], slices.DeleteFunc(wideRules(states, n, i), func(c candidate) bool {
			return kind.Inputs <= lutInputs || c.inputs() > kind.Inputs
		})...)
	}
	return lists, complete
}

// eachSigned offers every choice of so many inputs and their signs or, if those are too many, a sample. It reports which.
func eachSigned(n, inputs int, random *rand.Rand, offer func(candidate)) (all bool) {
	choices := 1 << inputs
	for k := range inputs {
		choices = choices * (n - k) / (k + 1)
	}
	var extend func(c candidate, from int)
	extend = func(c candidate, from int) {
		if c.inputs() == inputs {
			offer(c)
			return
		}
		for j := from; j < n; j++ {
			if choices <= mostTried || c.inputs() != inputs-2 || random.IntN(choices) < mostTried {
				extend(candidate{plus: c.plus | 1<<j, minus: c.minus}, j+1)
				extend(candidate{plus: c.plus, minus: c.minus | 1<<j}, j+1)
			}
		}
	}
	extend(candidate{}, 0)
	return choices <= mostTried
}

// wideRules returns ANDs of all that the states before neuron i's ons have in common, and ORs likewise for its offs.
// A gait with few legs in the air needs them to clear a muddled state quickly.
func wideRules(states []uint64, n, i int) (rules []candidate) {
	for value := range uint64(2) {
		ones, zeros := uint64(1)<<n-1, uint64(1)<<n-1
		for t, state := range states[:len(states)-1] {
			if states[t+1]>>i&1 == value {
				ones, zeros = ones&state, zeros&^state
			}
		}
		for _, c := range []candidate{{plus: ones, minus: zeros}, {minus: zeros}, {plus: ones}} {
			if c.quorum = c.inputs(); value == 0 {
				c = candidate{c.minus, c.plus, 1}
			}
			fits := c.plus&c.minus == 0 && c.inputs() > 1
			for t, state := range states[:len(states)-1] {
				fits = fits && (c.agreeing(state) >= c.quorum) == (states[t+1]>>i&1 == 1)
			}
			if fits {
				rules = append(rules, c)
			}
		}
	}
	return rules
}
