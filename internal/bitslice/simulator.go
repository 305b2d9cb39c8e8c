package bitslice

import "example.com/ashinami/internal/logic"

// Simulator runs a network on every lane. Unlike a Machine, it lets a rule be replaced without compiling the others
// again, as a local search needs. It is for one goroutine.
type Simulator struct {
	kernel  Kernel
	neurons int
	// rows has false, three banks of states, a result, and then working space. Bank 0 keeps the start states, and
	// steps alternate between banks 1 and 2.
	rows  []Row
	steps [3][]instruction // from bank 0 to 1, from 1 to 2, and from 2 to 1
	bank  int              // that holds the current states
}

// Routine is a compiled function of a state.
type Routine struct {
	code      []instruction // with rows numbered as in a Machine
	output    uint32
	relocated [3][]instruction // the code relocated to read each bank, made when first needed
}

// NewSimulator returns a simulator whose lanes all start from the state with every neuron off.
func (k Kernel) NewSimulator(neurons int) *Simulator {
	return &Simulator{kernel: k, neurons: neurons, rows: make([]Row, 2+3*neurons)}
}

// Compile returns the routine for a circuit with one output.
func (s *Simulator) Compile(c *logic.Circuit) Routine {
	code, outputs, rows := schedule(c)
	s.rows = append(s.rows, make([]Row, max(rows+1+2*s.neurons-len(s.rows), 0))...)
	return Routine{code: code[:len(code)-1], output: outputs[0]}
}

// relocate appends a routine's code, with its rows renumbered to read a bank and to leave the result in a row.
func (s *Simulator) relocate(code []instruction, routine *Routine, bank, row int) []instruction {
	n := uint32(s.neurons)
	moved := func(offset uint32) uint32 {
		switch {
		case offset > n*rowBytes: // working space
			return offset + (1+2*n)*rowBytes
		case offset > 0: // an input
			return offset + uint32(bank)*n*rowBytes
		}
		return 0 // false
	}
	for _, in := range routine.code {
		inputs := [3]uint32{moved(in.in[0]), moved(in.in[1]), moved(in.in[2])}
		code = append(code, instruction{in.table, moved(in.out), inputs})
	}
	if len(routine.code) == 0 { // it is an input, or false
		code = append(code, instruction{table: uint32(logic.A), in: [3]uint32{moved(routine.output * rowBytes)}})
	}
	code[len(code)-1].out = uint32(row) * rowBytes
	return code
}

// SetRules gives each neuron its rule, and returns the number of gates in a step.
func (s *Simulator) SetRules(rules []*Routine) int {
	for from, to := range [3]int{1, 2, 1} {
		code := s.steps[from][:0]
		for i, rule := range rules {
			code = s.relocate(code, rule, from, 1+to*s.neurons+i)
		}
		s.steps[from] = append(code, instruction{table: halt})
	}
	return len(s.steps[0])
}

// Start returns the row that holds a neuron's first value in each lane.
func (s *Simulator) Start(neuron int) *Row { return &s.rows[1+neuron] }

// Rewind takes every lane back to its start.
func (s *Simulator) Rewind() { s.bank = 0 }

// Step takes every lane some steps on.
func (s *Simulator) Step(steps int) {
	for range steps {
		s.kernel.run(s.steps[s.bank], s.rows)
		s.bank = 1 + s.bank%2
	}
}

// Evaluate returns a routine's value in each lane's current state. The row is valid until the next call.
func (s *Simulator) Evaluate(routine *Routine) *Row {
	result := 1 + 3*s.neurons
	if routine.relocated[s.bank] == nil {
		routine.relocated[s.bank] = append(s.relocate(nil, routine, s.bank, result), instruction{table: halt})
	}
	s.kernel.run(routine.relocated[s.bank], s.rows)
	return &s.rows[result]
}
