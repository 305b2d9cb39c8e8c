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
	quorum      int    // it fires if at least so many inputs agree with the signs of their weights
}

func (c candidate) inputs() int { return bits.OnesCount64(c.plus | c.minus) }

func (c candidate) agreeing(state uint64) int { return bits.OnesCount64(state&c.plus | c.minus&^state) }

// rule returns the candidate as a neuron of a kind. One with no inputs is a constant.
func (c candidate) rule(neuron gait.Neuron) (rule network.Threshold) {
	if c.inputs() == 0 && neuron == gait.ThreeOne { // it has three inputs even if it ignores them
		c = candidate{plus: 0b111, quorum: 4 * c.quorum} // a quorum of 0 is always met, and one of 4 never
	}
	for set := c.plus | c.minus; set != 0; set &= set - 1 {
		j := bits.TrailingZeros64(set)
		weight := -1
		if c.plus>>j&1 == 1 {
			weight = 1
		}
		rule.Inputs = append(rule.Inputs, network.Input{Neuron: j, Weight: weight})
	}
	rule.T = 2*c.quorum - c.inputs() - 1
	return rule
}

// Limits on the lists of candidates, for each number of inputs.
const (
	// mostTried is about the most choices of inputs and signs that are looked at. It covers every choice of three
	// inputs in any view, and of five up to 22 neurons.
	mostTried = 1 << 20
	// mostKept is the most rules that are kept for a neuron. More give annealing more solutions, but each is drawn
	// less often, and each that is drawn has to be compiled.
	mostKept = 600
)

// candidates returns, for each neuron, rules that produce its part of a cycle. If the list for a neuron is empty and
// complete is true, there is no such rule.
func candidates(
	kind Kind, cycle []network.State, random *rand.Rand, budget *sat.Budget,
) (lists [][]candidate, complete bool) {
	n := len(cycle[0])
	states := make([]uint64, len(cycle)+1)
	for t := range states {
		states[t] = cycle[t%len(cycle)].Bits()
	}
	lists = make([][]candidate, n)
	complete = kind.Inputs <= lutInputs
	// For each neuron: where its rules with the present number of inputs start, and how many such rules fitted.
	start, seen := make([]int, n), make([]int, n)
	offer := func(c candidate) {
		// By the number of inputs that agree: the neurons that are then on in some step, and those that are off.
		var onAt, offAt [lutInputs + 2]uint64
		for t, state := range states[:len(cycle)] {
			agreeing := c.agreeing(state)
			onAt[agreeing] |= states[t+1]
			offAt[agreeing] |= ^states[t+1]
		}
		const stepsPerWork = 8 // a step of the loop above is much cheaper than a visit to a clause
		*budget -= sat.Budget(1 + len(cycle)/stepsPerWork)
		inputs := c.inputs()
		for c.quorum = min(inputs, 1); c.quorum <= max(inputs, 1); c.quorum++ {
			fits := uint64(1)<<n - 1 // the neurons whose values this rule produces
			for agreeing := range inputs + 1 {
				if agreeing < c.quorum {
					fits &^= onAt[agreeing]
				} else {
					fits &^= offAt[agreeing]
				}
			}
			for ; fits != 0; fits &= fits - 1 {
				i := bits.TrailingZeros64(fits)
				seen[i]++
				if seen[i] <= mostKept {
					lists[i] = append(lists[i], c)
					continue
				}
				place := random.IntN(seen[i]) // reservoir sampling
				if place < mostKept {
					lists[i][start[i]+place] = c
				}
			}
		}
	}
	for inputs := range min(kind.Inputs, lutInputs, n) + 1 {
		if kind.Neuron == gait.ThreeOne && inputs != 0 && inputs != 3 {
			continue
		}
		for i := range lists {
			start[i] = len(lists[i])
			seen[i] = 0
		}
		all := eachSigned(n, inputs, random, offer)
		complete = complete && all
	}
	for i := range lists {
		lists[i] = append(lists[i], slices.DeleteFunc(wideRules(states, n, i), func(c candidate) bool {
			return kind.Inputs <= lutInputs || c.inputs() > kind.Inputs
		})...)
	}
	return lists, complete
}

// eachSigned offers every choice of so many inputs and their signs or, if those are too many, a random sample. It
// reports whether it offered all.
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
			// Sampling drops whole branches at the last input but one, so that what is dropped costs little.
			if choices <= mostTried || c.inputs() != inputs-2 || random.IntN(choices) < mostTried {
				extend(candidate{plus: c.plus | 1<<j, minus: c.minus}, j+1)
				extend(candidate{plus: c.plus, minus: c.minus | 1<<j}, j+1)
			}
		}
	}
	extend(candidate{}, 0)
	return choices <= mostTried
}

// wideRules returns rules for neuron i that may have many inputs: ANDs of the values that are common to all states
// after which it is on, and the dual ORs for the states after which it is off. A gait with few legs in the air needs
// them to leave an invalid state quickly.
func wideRules(states []uint64, n, i int) (rules []candidate) {
	for value := range uint64(2) {
		ones, zeros := uint64(1)<<n-1, uint64(1)<<n-1
		for t, state := range states[:len(states)-1] {
			if states[t+1]>>i&1 == value {
				ones, zeros = ones&state, zeros&^state
			}
		}
		for _, c := range []candidate{{plus: ones, minus: zeros}, {minus: zeros}, {plus: ones}} {
			c.quorum = c.inputs()
			if value == 0 { // negate the AND, by De Morgan's law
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

func asCandidate(rule network.Rule) candidate {
	f := rule.Formula()
	c := candidate{quorum: f.N}
	for _, in := range f.Inputs() {
		if in.Weight > 0 {
			c.plus |= 1 << in.Neuron
		} else {
			c.minus |= 1 << in.Neuron
		}
	}
	return c
}
