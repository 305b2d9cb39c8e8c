package logic

import "slices"

const majority = A&B | A&C | B&C

// All returns the conjunction of the signals.
func (c *Circuit) All(signals ...Signal) Signal { return c.reduce(A&B&C, True, signals) }

// Any returns the disjunction of the signals.
func (c *Circuit) Any(signals ...Signal) Signal { return c.reduce(A|B|C, False, signals) }

func (c *Circuit) reduce(table Table, result Signal, signals []Signal) Signal {
	identity := result
	for pair := range slices.Chunk(signals, 2) {
		if len(pair) == 1 {
			return c.Gate(table, result, pair[0], identity)
		}
		result = c.Gate(table, result, pair[0], pair[1])
	}
	return result
}

// Differ returns the signal that x and y are not the same state.
func (c *Circuit) Differ(x, y []Signal) Signal {
	differ := False
	for i := range x {
		differ = c.Gate(A|(B^C), differ, x[i], y[i])
	}
	return differ
}

// Count returns how many of the signals are true, in binary with the lowest digit first. It is a
// chain of full adders for each digit.
func (c *Circuit) Count(signals []Signal) (digits []Signal) {
	for len(signals) > 0 {
		var carries []Signal
		sum := signals[0]
		for pair := range slices.Chunk(signals[1:], 2) {
			third := False
			if len(pair) == 2 {
				third = pair[1]
			}
			carries = append(carries, c.Gate(majority, sum, pair[0], third))
			sum = c.Gate(A^B^C, sum, pair[0], third)
		}
		digits = append(digits, sum)
		signals = carries
	}
	return digits
}

// AtLeast returns the signal that quorum or more of the signals are true.
func (c *Circuit) AtLeast(quorum int, signals []Signal) Signal {
	switch {
	case quorum <= 0:
		return True
	case quorum > len(signals):
		return False
	case quorum == 1:
		return c.Any(signals...)
	case quorum == len(signals):
		return c.All(signals...)
	}
	enough := True // compares the count with the quorum, from the lowest digit up
	for place, digit := range c.Count(signals) {
		if quorum>>place&1 == 1 {
			enough = c.All(digit, enough)
		} else {
			enough = c.Any(digit, enough)
		}
	}
	return enough
}

// Among returns the signal that x is one of the states.
func (c *Circuit) Among(x []Signal, states [][]Signal) Signal {
	matches := make([]Signal, len(states))
	agree := make([]Signal, len(x))
	for s, state := range states {
		for i := range x {
			agree[i] = c.Gate(^(A ^ B), x[i], state[i], False)
		}
		matches[s] = c.All(agree...)
	}
	return c.Any(matches...)
}

// AnySet returns the signal that, for at least one of the sets, x is true at every index in it.
func (c *Circuit) AnySet(x []Signal, sets [][]int) Signal {
	full := make([]Signal, len(sets))
	for s, set := range sets {
		members := make([]Signal, len(set))
		for i, place := range set {
			members[i] = x[place]
		}
		full[s] = c.All(members...)
	}
	return c.Any(full...)
}

// Apply copies another circuit into c with the given signals as its inputs, and returns its outputs.
func (c *Circuit) Apply(other *Circuit, inputs []Signal) []Signal {
	nodes := make([]Signal, 0, other.Nodes())
	nodes = append(nodes, False)
	nodes = append(nodes, inputs...)
	for _, gate := range other.Gates {
		nodes = append(nodes, c.Gate(gate.Table, nodes[gate.In[0]], nodes[gate.In[1]], nodes[gate.In[2]]))
	}
	outputs := make([]Signal, len(other.Outputs))
	for i, output := range other.Outputs {
		outputs[i] = nodes[output.Node()].Is(!output.Negated())
	}
	return outputs
}

// Iterate applies step to x the given number of times.
func (c *Circuit) Iterate(step *Circuit, x []Signal, times int) []Signal {
	for range times {
		x = c.Apply(step, x)
	}
	return x
}

// Live reports for each node whether an output depends on it.
func (c *Circuit) Live() []bool {
	live := make([]bool, c.Nodes())
	for _, output := range c.Outputs {
		live[output.Node()] = true
	}
	for i, gate := range slices.Backward(c.Gates) {
		if live[1+c.Inputs+i] {
			live[gate.In[0]], live[gate.In[1]], live[gate.In[2]] = true, true, true
		}
	}
	return live
}

// Pruned returns the circuit less the gates that no output depends on.
func (c *Circuit) Pruned() *Circuit {
	used := *c
	used.Gates = slices.Clone(c.Gates)
	for i, live := range c.Live()[1+c.Inputs:] {
		if !live {
			used.Gates[i] = Gate{}
		}
	}
	pruned, inputs := New(c.Inputs)
	pruned.Outputs = pruned.Apply(&used, inputs)
	return pruned
}

// Choose returns yes if the condition is true, and otherwise no.
func (c *Circuit) Choose(condition, yes, no Signal) Signal {
	return c.Gate(A&B|^A&C, condition, yes, no)
}

// Tally returns, for each k from 0 to most, the signal that at least k of the signals are true. It is a
// sequential (unary) counter, the usual encoding of a cardinality constraint.
func (c *Circuit) Tally(signals []Signal, most int) []Signal {
	atLeast := make([]Signal, most+1)
	atLeast[0] = True
	for _, signal := range signals {
		for k := most; k > 0; k-- {
			atLeast[k] = c.Gate(A|B&C, atLeast[k], atLeast[k-1], signal)
		}
	}
	return atLeast
}
