package logic

import "example.com/ashinami/network"

// Lower returns the circuit that takes a mode one step.
func Lower(mode network.Mode) *Circuit {
	c, state := New(len(mode.Rules))
	for _, rule := range mode.Rules {
		agree := make([]Signal, len(rule.Inputs))
		for i, in := range rule.Inputs {
			agree[i] = state[in.Neuron].Is(in.Weight > 0)
		}
		c.Outputs = append(c.Outputs, c.AtLeast(rule.Quorum(), agree))
	}
	return c.Pruned()
}

// Constants returns the signals that spell each state.
func Constants(states ...network.State) [][]Signal {
	signals := make([][]Signal, len(states))
	for s, state := range states {
		for i := range len(state) {
			signals[s] = append(signals[s], True.Is(state.On(i)))
		}
	}
	return signals
}

// Evaluator returns a function that runs the circuit on one state, packed with input i in bit i, and packs its
// outputs likewise. The function is for one goroutine.
func (c *Circuit) Evaluator() func(uint64) uint64 {
	values := make([]uint8, c.Nodes())
	inputs, gates := values[1:1+c.Inputs], values[1+c.Inputs:]
	return func(state uint64) (result uint64) {
		for i := range inputs {
			inputs[i] = uint8(state) & 1
			state >>= 1
		}
		for i, gate := range c.Gates {
			gates[i] = uint8(gate.Table) >> ((values[gate.In[0]]<<2 | values[gate.In[1]]<<1 | values[gate.In[2]]) & 7) & 1
		}
		for i, output := range c.Outputs {
			result |= uint64(values[output.Node()]^uint8(output&1)) << (i & 63)
		}
		return result
	}
}
