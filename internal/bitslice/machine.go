package bitslice

import (
	"slices"

	"example.com/ashinami/internal/logic"
)

const (
	rowBytes = 8 * Words
	halt     = 256 // the table that ends a program
)

// instruction is one gate. Rows are byte offsets, and the assembly depends on this layout.
type instruction struct {
	table, out uint32
	in         [3]uint32
}

// Machine runs one circuit on every lane. It is for one goroutine.
type Machine struct {
	kernel  Kernel
	code    []instruction
	rows    []Row // false, the inputs, then working space
	inputs  int
	outputs []uint32
	counted int // how many of the first inputs hold the bits of the lane numbers
}

// Compile returns a machine for the circuit. A row is used again once its value is dead, to stay in the cache.
func (k Kernel) Compile(c *logic.Circuit) *Machine {
	gates, outputs := positiveOutputs(c)
	first := 1 + c.Inputs
	lastUse := make([]int, first+len(gates)) // 0 for a node that is never used
	for _, node := range outputs {
		lastUse[node] = len(lastUse)
	}
	for i, gate := range slices.Backward(gates) {
		if lastUse[first+i] > 0 {
			for _, node := range gate.In {
				lastUse[node] = max(lastUse[node], first+i)
			}
		}
	}

	m := &Machine{kernel: k, inputs: c.Inputs}
	rowOf := make([]uint32, len(lastUse))
	for node := range first {
		rowOf[node] = uint32(node)
	}
	rows := uint32(first)
	var free []uint32
	for i, gate := range gates {
		node := first + i
		if lastUse[node] == 0 {
			continue
		}
		in := instruction{table: uint32(gate.Table)}
		for j, source := range gate.In {
			in.in[j] = rowOf[source] * rowBytes
			if int(source) >= first && lastUse[source] == node {
				free = append(free, rowOf[source])
			}
		}
		if len(free) == 0 {
			free = append(free, rows)
			rows++
		}
		rowOf[node], free = free[len(free)-1], free[:len(free)-1]
		in.out = rowOf[node] * rowBytes
		m.code = append(m.code, in)
	}
	m.code = append(m.code, instruction{table: halt})
	for _, node := range outputs {
		m.outputs = append(m.outputs, rowOf[node])
	}
	m.rows = make([]Row, rows)
	return m
}

// positiveOutputs returns the circuit's gates, with an inverter for each negated output, and the outputs' nodes.
func positiveOutputs(c *logic.Circuit) (gates []logic.Gate, outputs []int) {
	gates = slices.Clip(c.Gates)
	for _, output := range c.Outputs {
		node := output.Node()
		if output.Negated() {
			gates = append(gates, logic.Gate{In: [3]uint32{uint32(node)}, Table: ^logic.A})
			node = c.Inputs + len(gates)
		}
		outputs = append(outputs, node)
	}
	return gates, outputs
}

// Clone returns a machine with the same program, for another goroutine.
func (m *Machine) Clone() *Machine {
	clone := *m
	clone.rows = slices.Clone(m.rows)
	return &clone
}

// Input returns the row of input i. Running the machine leaves it as it is.
func (m *Machine) Input(i int) *Row {
	m.counted = min(m.counted, i)
	return &m.rows[1+i]
}

// Output returns the row of output i.
func (m *Machine) Output(i int) *Row { return &m.rows[m.outputs[i]] }

// Run computes the outputs from the inputs.
func (m *Machine) Run() { m.kernel.run(m.code, m.rows) }

var zeros, ones = Row{}, Row(slices.Repeat([]uint64{^uint64(0)}, Words))

// Enumerate gives lane i the state batch×Lanes + i as its inputs.
func (m *Machine) Enumerate(batch uint64) {
	for ; m.counted < min(m.inputs, LaneBits); m.counted++ {
		row, bit := &m.rows[1+m.counted], m.counted
		for word := range row {
			if bit < 6 {
				row[word] = -uint64(word >> bit & 1)
			} else {
				row[word] = ^(^uint64(0) / (1<<(1<<(bit-6)) + 1))
			}
		}
	}
	for bit := LaneBits; bit < m.inputs; bit++ {
		if batch>>(bit-LaneBits)&1 == 1 {
			m.rows[1+bit] = ones
		} else {
			m.rows[1+bit] = zeros
		}
	}
}

// Load sets count inputs, from first on, to the low bits of each lane's state. It overwrites the block.
func (m *Machine) Load(first, count int, states *Block) {
	m.kernel.transpose(states)
	for i := range count {
		*m.Input(first + i) = states.rows()[i]
	}
}

// Store packs each lane's outputs, of which there are at most 64, into its state.
func (m *Machine) Store(states *Block) {
	rows := states.rows()
	for i := range m.outputs {
		rows[i] = *m.Output(i)
	}
	clear(rows[len(m.outputs):])
	m.kernel.transpose(states)
}
