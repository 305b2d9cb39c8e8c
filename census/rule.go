package census

import (
	"iter"
	"math/bits"
	"strconv"

	"example.com/ashinami/network"
)

// rule is a function of up to six neurons.
type rule struct {
	inputs uint32 // a bit for each
	truth  uint64 // bit r is its value when its inputs, lowest first, spell r

	// A threshold neuron also has these: the inputs of weight -1, and how many must agree with their weights.
	minus  uint32
	quorum int8 // or noQuorum
}

// noQuorum marks a rule that has only a truth table.
const noQuorum = -1

func thresholdRule(inputs, minus uint32, quorum int) rule {
	r := rule{inputs: inputs, minus: minus, quorum: int8(quorum)}
	count := bits.OnesCount32(inputs)
	flipped := r.row(minus)
	for row := range uint32(1) << count {
		if bits.OnesCount32(row^flipped) >= quorum {
			r.truth |= 1 << row
		}
	}
	return r
}

// row gathers the bits of a state that are the rule's inputs.
func (r rule) row(state uint32) (row uint32) {
	for place, neuron := range r.neurons() {
		row |= state >> neuron & 1 << place
	}
	return row
}

// neurons yields the place and the number of each input.
func (r rule) neurons() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		place := 0
		for left := r.inputs; left != 0; left &= left - 1 {
			if !yield(place, bits.TrailingZeros32(left)) {
				return
			}
			place++
		}
	}
}

func (r rule) threshold() (t network.Threshold) {
	for _, neuron := range r.neurons() {
		weight := 1
		if r.minus>>neuron&1 == 1 {
			weight = -1
		}
		t.Inputs = append(t.Inputs, network.Input{Neuron: neuron, Weight: weight})
	}
	t.T = 2*int(r.quorum) - len(t.Inputs) - 1
	return t
}

// formula is the sum of the products for which the rule is true.
func (r rule) formula() network.Formula {
	count := bits.OnesCount32(r.inputs)
	sum := network.Formula{Op: network.AtLeast, N: 1}
	for rows := r.truth; rows != 0; rows &= rows - 1 {
		product := network.Formula{Op: network.AtLeast, N: count}
		for place, neuron := range r.neurons() {
			term := network.Formula{Op: network.Neuron, N: neuron}
			if bits.TrailingZeros64(rows)>>place&1 == 0 {
				term = term.Not()
			}
			product.Args = append(product.Args, term)
		}
		sum.Args = append(sum.Args, product)
	}
	return sum
}

func newMode(rules []rule) network.Mode {
	mode := network.Mode{Name: "main"}
	for _, r := range rules {
		if r.quorum == noQuorum {
			mode.Rules = append(mode.Rules, r.formula())
		} else {
			mode.Rules = append(mode.Rules, r.threshold())
		}
	}
	return mode
}

// appendTo spells the rule, with neurons from 1: T0(+1-4+6) has a threshold of 0, and Be8(+1+4+6) a truth table.
func (r rule) appendTo(text []byte) []byte {
	if r.quorum == noQuorum {
		text = strconv.AppendUint(append(text, 'B'), r.truth, 16)
	} else {
		text = strconv.AppendInt(append(text, 'T'), int64(2*int(r.quorum)-bits.OnesCount32(r.inputs)-1), 10)
	}
	text = append(text, '(')
	for _, neuron := range r.neurons() {
		sign := byte('+')
		if r.minus>>neuron&1 == 1 {
			sign = '-'
		}
		text = strconv.AppendInt(append(text, sign), int64(neuron+1), 10)
	}
	return append(text, ')')
}
