package bitslice

import (
	"slices"

	"example.com/ashinami/internal/logic"
)

const (
	rowBytes = 8 * Words
	halt     = 256 // the opcode that ends a program; those below it are truth tables
)

// instruction is one gate. Rows are byte offsets, and the assembly depends on this layout.
type instruction struct {
	table, out uint32
	in         [3]uint32
}

// Machine runs one circuit on every lane. It is for one goroutine.
type Machine struct {
	kernel     Kernel
	code       []instruction
	rows       []Row // false, the inputs, then working space
	inputs     int
	outputs    []uint32
	enumerated int // how many of the first inputs are as Enumerate left them
}

// Compile returns a machine for the circuit.
func (k Kernel) Compile(c *logic.Circuit) *Machine {
	code, outputs, rows := schedule(c)
	return &Machine{kernel: k, code: code, rows: make([]Row, rows), inputs: c.Inputs, outputs: outputs}
}

// schedule returns a circuit's program, the rows of its outputs, and how many rows it needs. It allocates rows as a
// compiler does registers: one is reused once its value is dead, so that they stay in the cache.
func schedule(c *logic.Circuit) (code []instruction, outputRows []uint32, size int) {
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
		rowOf[node] = free[len(free)-1]
		free = free[:len(free)-1]
		in.out = rowOf[node] * rowBytes
		code = append(code, in)
	}
	for _, node := range outputs {
		outputRows = append(outputRows, rowOf[node])
	}
	return append(code, instruction{table: halt}), outputRows, int(rows)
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
	m.enumerated = min(m.enumerated, i)
	return &m.rows[1+i]
}

// Output returns the row of output i.
func (m *Machine) Output(i int) *Row { return &m.rows[m.outputs[i]] }

// Run computes the outputs from the inputs.
func (m *Machine) Run() { m.kernel.run(m.code, m.rows) }

// Enumerate gives each group of lanes every state that differs from its base in the low GroupBits bits. Those bits of
// a base are zero.
func (m *Machine) Enumerate(bases *[Groups]uint64) {
	for ; m.enumerated < min(m.inputs, GroupBits); m.enumerated++ {
		row, bit := &m.rows[1+m.enumerated], m.enumerated
		for word := range row {
			if bit < 6 { // the low six bits of a lane's number select the word
				row[word] = -uint64(word >> bit & 1)
			} else { // the rest select the bit in the word: 0xAA…, 0xCC…, 0xF0…
				row[word] = ^(^uint64(0) / (1<<(1<<(bit-6)) + 1))
			}
		}
	}
	for bit := GroupBits; bit < m.inputs; bit++ {
		var pattern uint64 // a group has a byte of every word
		for group, base := range bases {
			pattern |= base >> (bit & 63) & 1 * 0xFF << (8 * group)
		}
		if row := &m.rows[1+bit]; row[0] != pattern || m.enumerated <= bit {
			for word := 0; word < Words; word += 4 {
				row[word], row[word+1], row[word+2], row[word+3] = pattern, pattern, pattern, pattern
			}
		}
	}
	m.enumerated = m.inputs
}

// Batch returns the bases that give lane i the state number×Lanes + i.
func Batch(number uint64) *[Groups]uint64 {
	var bases [Groups]uint64
	for group := range bases {
		bases[group] = number*Lanes + uint64(group)<<GroupBits
	}
	return &bases
}

// Load sets count inputs, from first on, to the low bits of each lane's state. It overwrites the block.
func (m *Machine) Load(first, count int, states *Block) {
	m.kernel.transpose(states)
	for i := range count {
		*m.Input(first + i) = states.rows()[i]
	}
}

// Store packs up to 64 of each lane's outputs, from first on, into its state.
func (m *Machine) Store(first int, states *Block) {
	rows, count := states.rows(), min(len(m.outputs)-first, 64)
	for i := range count {
		rows[i] = *m.Output(first + i)
	}
	clear(rows[count:])
	m.kernel.transpose(states)
}
