// Package microcode is a small accumulator machine for fixed-point control laws, and a compiler for it.
//
// A law that is written once runs as the same instructions in Go, in Verilog and in a report's page. The machine has a
// 16-bit accumulator, one memory for constants, tables and variables, and a register that counts through the legs.
package microcode

// FractionBits is the number of bits after the point in a product, so that One is 1 and a word runs from -2 to 2.
const (
	FractionBits = 14
	One          = 1 << FractionBits
)

// Op is an operation. The word is the one at the instruction's address, plus the leg if the instruction is by leg.
type Op uint8

// The operations. Sums wrap round.
const (
	Load       Op = iota // the word
	Store                // the accumulator in the word
	Add                  // the word
	Subtract             // the word
	Multiply             // by the word, rounding to FractionBits
	And                  // the word
	Min                  // of the accumulator and the word
	Max                  // of the accumulator and the word
	Double               // the accumulator
	Fetch                // the word that is as far past the address as the accumulator says
	Input                // the input that the address numbers
	Output               // the accumulator, to the present leg's output that the address numbers
	Step                 // the network, in the mode that the accumulator gives
	JumpUnless           // to the address, unless the accumulator is above 0
	NextLeg              // and jump to the address or, after the last leg, return to the first and go on
	Wait                 // for the next frame, and then jump to the address
)

// OpNames has the name of each Op.
var OpNames = []string{
	"LOAD", "STORE", "ADD", "SUBTRACT", "MULTIPLY", "AND", "MIN", "MAX",
	"DOUBLE", "FETCH", "INPUT", "OUTPUT", "STEP", "JUMP_UNLESS", "NEXT_LEG", "WAIT",
}

// Instruction is one of a program's.
type Instruction struct {
	Op      Op
	ByLeg   bool
	Address int
}

// Program runs from its first instruction after a reset.
type Program struct {
	Legs int
	Code []Instruction
	Data []int16
	// Remarks has the source of the statement that starts at an instruction, and Names that of the data at an address.
	Remarks map[int][]string
	Names   map[int]string
}

// Ports is what a machine is connected to.
type Ports interface {
	Input(number, leg int) int16
	Output(number, leg int, value int16)
	Step(mode int)
}

// Machine is a program as it runs.
type Machine struct {
	code   []Instruction
	legs   int
	memory []int16
	next   int
}

// NewMachine returns a machine that has just been reset.
func (p *Program) NewMachine() *Machine {
	return &Machine{code: p.Code, legs: p.Legs, memory: append([]int16(nil), p.Data...)}
}

// Run goes on until the program waits.
func (m *Machine) Run(ports Ports) {
	var acc int16
	code, memory := m.code, m.memory
	for next, leg := m.next, 0; ; {
		in := &code[next]
		next++
		address := in.Address
		if in.ByLeg {
			address += leg
		}
		switch in.Op {
		case Load:
			acc = memory[address]
		case Store:
			memory[address] = acc
		case Add:
			acc += memory[address]
		case Subtract:
			acc -= memory[address]
		case Multiply:
			acc = int16((int32(acc)*int32(memory[address]) + One/2) >> FractionBits)
		case And:
			acc &= memory[address]
		case Min:
			acc = min(acc, memory[address])
		case Max:
			acc = max(acc, memory[address])
		case Double:
			acc <<= 1
		case Fetch:
			acc = memory[address+int(acc)]
		case Input:
			acc = ports.Input(address, leg)
		case Output:
			ports.Output(address, leg, acc)
		case Step:
			ports.Step(int(acc))
		case JumpUnless:
			if acc <= 0 {
				next = address
			}
		case NextLeg:
			leg = (leg + 1) % m.legs
			if leg > 0 {
				next = address
			}
		case Wait:
			m.next = address
			return
		}
	}
}

// The clocks that the Verilog takes for an instruction, and those that a multiplication adds.
const (
	instructionClocks = 3
	multiplyClocks    = 17
)

// Clocks is the most that the Verilog can take for one run, as if no jump were taken.
func (p *Program) Clocks() int {
	clocks := make([]int, len(p.Code)+1) // before each instruction
	for i, in := range p.Code {
		clocks[i+1] = clocks[i] + instructionClocks
		switch in.Op {
		case Multiply:
			clocks[i+1] += multiplyClocks
		case NextLeg:
			clocks[i+1] += (p.Legs - 1) * (clocks[i+1] - clocks[in.Address])
		}
	}
	return clocks[len(p.Code)]
}
