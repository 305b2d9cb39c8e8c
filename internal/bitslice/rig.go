package bitslice

import "example.com/ashinami/internal/logic"

// Rig runs a network whose rules are swapped one at a time, without compiling it again. It is for one goroutine.
type Rig struct {
	kernel  Kernel
	neurons int
	// rows has false, three banks of states, a result, and then working space. The first bank is the start.
	rows  []Row
	steps [3][]instruction // from bank 0 to 1, from 1 to 2, and from 2 to 1
	bank  int              // that holds the current states
}

// Routine is a compiled function of a state.
type Routine struct {
	code   []instruction // for a machine of its own
	output uint32
	tests  [3][]instruction // as placed to test each bank
}

// NewRig returns a rig whose lanes all start from the state with every neuron off.
func (k Kernel) NewRig(neurons int) *Rig {
	return &Rig{kernel: k, neurons: neurons, rows: make([]Row, 2+3*neurons)}
}

// Compile returns the routine for a circuit with one output.
func (r *Rig) Compile(c *logic.Circuit) Routine {
	code, outputs, rows := schedule(c)
	r.rows = append(r.rows, make([]Row, max(rows+1+2*r.neurons-len(r.rows), 0))...)
	return Routine{code: code[:len(code)-1], output: outputs[0]}
}

// place appends a routine that reads a bank and writes a row.
func (r *Rig) place(code []instruction, routine *Routine, bank, row int) []instruction {
	n := uint32(r.neurons)
	moved := func(offset uint32) uint32 {
		if offset > n*rowBytes {
			return offset + (1+2*n)*rowBytes
		} else if offset > 0 {
			return offset + uint32(bank)*n*rowBytes
		}
		return 0
	}
	for _, in := range routine.code {
		code = append(code, instruction{in.table, moved(in.out), [3]uint32{moved(in.in[0]), moved(in.in[1]), moved(in.in[2])}})
	}
	if len(routine.code) == 0 { // it is an input, or false
		code = append(code, instruction{table: uint32(logic.A), in: [3]uint32{moved(routine.output * rowBytes)}})
	}
	code[len(code)-1].out = uint32(row) * rowBytes
	return code
}

// Wire gives each neuron its rule, and returns the number of gates in a step.
func (r *Rig) Wire(rules []*Routine) int {
	for from, to := range [3]int{1, 2, 1} {
		code := r.steps[from][:0]
		for i, rule := range rules {
			code = r.place(code, rule, from, 1+to*r.neurons+i)
		}
		r.steps[from] = append(code, instruction{table: halt})
	}
	return len(r.steps[0])
}

// Start returns the row that holds a neuron's first value in each lane.
func (r *Rig) Start(neuron int) *Row { return &r.rows[1+neuron] }

// Rewind takes every lane back to its start.
func (r *Rig) Rewind() { r.bank = 0 }

// Step takes every lane some steps on.
func (r *Rig) Step(steps int) {
	for range steps {
		r.kernel.run(r.steps[r.bank], r.rows)
		r.bank = 1 + r.bank%2
	}
}

// Test returns a routine's value in each lane's current state. The row is valid until the next call.
func (r *Rig) Test(routine *Routine) *Row {
	result := 1 + 3*r.neurons
	if routine.tests[r.bank] == nil {
		routine.tests[r.bank] = append(r.place(nil, routine, r.bank, result), instruction{table: halt})
	}
	r.kernel.run(routine.tests[r.bank], r.rows)
	return &r.rows[result]
}
