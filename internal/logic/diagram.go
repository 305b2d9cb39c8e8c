package logic

// Diagram is a reduced ordered binary decision diagram (BDD): two functions are equal exactly if they are the same
// node. Nodes 0 and 1 are false and true.
type Diagram struct {
	Nodes   []Decision
	Outputs []int32
}

// Decision tests the input at a level, and goes on to the node for its value.
type Decision struct {
	Level int32
	Next  [2]int32
}

// Diagram returns the circuit's outputs with the inputs tested in the given order, or nil if that takes more than
// so many steps.
func (c *Circuit) Diagram(order []int, steps int) *Diagram {
	end := Decision{Level: int32(len(order))}
	d := &Diagram{Nodes: []Decision{end, end}}
	unique := map[Decision]int32{}
	node := func(level, low, high int32) int32 {
		decision := Decision{level, [2]int32{low, high}}
		if low == high {
			return low
		}
		if _, known := unique[decision]; !known {
			unique[decision] = int32(len(d.Nodes))
			d.Nodes = append(d.Nodes, decision)
		}
		return unique[decision]
	}
	// apply is Bryant's algorithm, for three operands. Past the limit it returns nonsense quickly, which is discarded.
	results := map[[4]int32]int32{}
	var apply func(table Table, x, y, z int32) int32
	apply = func(table Table, x, y, z int32) int32 {
		if x|y|z <= 1 || len(results) > steps {
			return int32(table >> ((x<<2 | y<<1 | z) & 7) & 1)
		}
		key := [4]int32{int32(table), x, y, z}
		if result, known := results[key]; known {
			return result
		}
		level := min(d.Nodes[x].Level, d.Nodes[y].Level, d.Nodes[z].Level)
		branch := func(value int) int32 {
			return apply(table, d.After(x, level, value), d.After(y, level, value), d.After(z, level, value))
		}
		results[key] = node(level, branch(0), branch(1))
		return results[key]
	}

	functions := make([]int32, 1+c.Inputs, c.Nodes())
	for level, input := range order {
		functions[1+input] = node(int32(level), 0, 1)
	}
	for _, gate := range c.Gates {
		x, y, z := functions[gate.In[0]], functions[gate.In[1]], functions[gate.In[2]]
		functions = append(functions, apply(gate.Table, x, y, z))
	}
	for _, output := range c.Outputs {
		d.Outputs = append(d.Outputs, apply(A^B, functions[output.Node()], int32(output&1), 0))
	}
	if len(results) > steps {
		return nil
	}
	return d
}

// After returns a node's cofactor: what it becomes once the input at a level has a value. The node must not test an
// earlier level.
func (d *Diagram) After(node, level int32, value int) int32 {
	if d.Nodes[node].Level == level {
		return d.Nodes[node].Next[value]
	}
	return node
}

// Supports returns the inputs that each output is built on, as a set of bits. There are at most 64 inputs.
func (c *Circuit) Supports() []uint64 {
	sets := make([]uint64, 1, c.Nodes())
	for i := range c.Inputs {
		sets = append(sets, 1<<i)
	}
	for _, gate := range c.Gates {
		sets = append(sets, sets[gate.In[0]]|sets[gate.In[1]]|sets[gate.In[2]])
	}
	supports := make([]uint64, len(c.Outputs))
	for i, output := range c.Outputs {
		supports[i] = sets[output.Node()]
	}
	return supports
}
