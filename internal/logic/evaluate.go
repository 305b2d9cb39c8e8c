package logic

import "example.com/ashinami/network"

// Evaluator runs a circuit on one state at a time. It is for one goroutine.
type Evaluator struct {
	*Circuit
	values []uint8 // by node
}

// Evaluator returns an evaluator for the circuit as it now stands.
func (c *Circuit) Evaluator() Evaluator { return Evaluator{c, make([]uint8, c.Nodes())} }

func (e Evaluator) run() {
	values := e.values
	gates := values[1+e.Inputs:]
	for i, gate := range e.Gates {
		gates[i] = uint8(gate.Table) >> ((values[gate.In[0]]<<2 | values[gate.In[1]]<<1 | values[gate.In[2]]) & 7) & 1
	}
}

func (e Evaluator) output(i int) uint8 { return e.values[e.Outputs[i].Node()] ^ uint8(e.Outputs[i]&1) }

// Bits takes a state with input i in bit i, and packs the outputs likewise.
func (e Evaluator) Bits(state uint64) (result uint64) {
	inputs := e.values[1 : 1+e.Inputs]
	for i := range inputs {
		inputs[i] = uint8(state) & 1
		state >>= 1
	}
	e.run()
	for i := range e.Outputs {
		result |= uint64(e.output(i)) << (i & 63)
	}
	return result
}

// State is Bits for a state of any size. It converts between '+' or '-' and 1 or 0 by arithmetic, because it is the
// inner loop of every walk and a branch on a neuron's value cannot be predicted.
func (e Evaluator) State(state network.State) network.State {
	for i := range len(state) {
		e.values[1+i] = ('-' - state[i]) / ('-' - '+')
	}
	e.run()
	next := make([]byte, len(e.Outputs))
	for i := range next {
		next[i] = '-' - e.output(i)*('-'-'+')
	}
	return network.State(next)
}
