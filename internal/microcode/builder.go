package microcode

import (
	"fmt"
	"math"
	"strings"
)

// Builder compiles statements to a program. A condition holds if its value is above 0.
type Builder struct {
	program   Program
	constants map[int]int // the address of each
	scratch   []*Expr     // by depth
	variables []*Expr
	depth     int // of blocks
}

// NewBuilder starts a program for so many legs.
func NewBuilder(legs int) *Builder {
	return &Builder{
		program:   Program{Legs: legs, Remarks: map[int][]string{}, Names: map[int]string{}},
		constants: map[int]int{},
	}
}

// allocate panics for a value that does not fit, which is a fault in the program.
func (b *Builder) allocate(name string, values ...int) int {
	address := len(b.program.Data)
	b.program.Names[address] = name
	for _, value := range values {
		if value != int(int16(value)) {
			panic(fmt.Sprintf("microcode: %s cannot hold %d", name, value))
		}
		b.program.Data = append(b.program.Data, int16(value))
	}
	return address
}

func word(address int, byLeg bool, text string) *Expr {
	return &Expr{in: Instruction{Load, byLeg, address}, text: text}
}

// Variable returns a word that is 0 after a reset.
func (b *Builder) Variable(name string) *Expr {
	v := word(b.allocate(name, 0), false, name)
	b.variables = append(b.variables, v)
	return v
}

// LegVariable returns such a word for each leg.
func (b *Builder) LegVariable(name string) *Expr {
	v := b.LegConstant(name, make([]int, b.program.Legs))
	b.variables = append(b.variables, v)
	return v
}

// LegConstant returns a constant that has a value for each leg.
func (b *Builder) LegConstant(name string, values []int) *Expr {
	return word(b.allocate(name, values...), true, name)
}

// Int returns a whole number.
func (b *Builder) Int(value int) *Expr {
	if _, known := b.constants[value]; !known {
		b.constants[value] = b.allocate(fmt.Sprint("the constant ", value), value)
	}
	return word(b.constants[value], false, fmt.Sprint(value))
}

// Fixed returns a fraction as a word.
func Fixed(value float64) int { return int(math.Round(value * One)) }

// Fraction returns a number from -2 to 2.
func (b *Builder) Fraction(value float64) *Expr {
	x := b.Int(Fixed(value))
	x.text = fmt.Sprintf("%.3f", value)
	return x
}

// Table returns constants that can be indexed.
func (b *Builder) Table(name string, values []int) Table {
	return Table{name, b.allocate(name, values...)}
}

// Remark puts a line in the program's listing.
func (b *Builder) Remark(text string) {
	at := len(b.program.Code)
	b.program.Remarks[at] = append(b.program.Remarks[at], strings.Repeat("    ", b.depth)+text)
}

func (b *Builder) emit(in Instruction) { b.program.Code = append(b.program.Code, in) }

// evaluate leaves a value in the accumulator. It uses the scratch words from a depth on.
func (b *Builder) evaluate(x *Expr, depth int) {
	left, right := x.left, x.right
	switch {
	case left == nil:
		b.emit(x.in)
		return
	case right == nil:
		b.evaluate(left, depth)
		b.emit(x.in)
		return
	case left.isWord() && !right.isWord() && x.in.Op != Subtract: // the others commute
		left, right = right, left
	}
	if !right.isWord() {
		for len(b.scratch) <= depth {
			b.scratch = append(b.scratch, word(b.allocate("scratch", 0), false, "scratch"))
		}
		b.evaluate(right, depth)
		right = b.scratch[depth]
		b.emit(Instruction{Store, false, right.in.Address})
		depth++
	}
	b.evaluate(left, depth)
	b.emit(Instruction{x.in.Op, right.in.ByLeg, right.in.Address})
}

// Set assigns to a variable.
func (b *Builder) Set(variable, value *Expr) {
	b.Remark(variable.text + " = " + value.text)
	b.evaluate(value, 0)
	b.emit(Instruction{Store, variable.in.ByLeg, variable.in.Address})
}

// Out gives a value to one of the present leg's outputs.
func (b *Builder) Out(number int, value *Expr) {
	b.Remark(fmt.Sprintf("output %d = %s", number, value.text))
	b.evaluate(value, 0)
	b.emit(Instruction{Op: Output, Address: number})
}

// Step takes the network one step, in a mode.
func (b *Builder) Step(mode *Expr) {
	b.Remark("step the network in mode " + mode.text)
	b.evaluate(mode, 0)
	b.emit(Instruction{Op: Step})
}

func (b *Builder) block(body func()) {
	b.depth++
	body()
	b.depth--
}

// If compiles statements that run only if a condition holds.
func (b *Builder) If(condition *Expr, then func()) {
	b.Remark("if " + condition.text + " > 0:")
	b.evaluate(condition, 0)
	jump := len(b.program.Code)
	b.emit(Instruction{Op: JumpUnless})
	b.block(then)
	b.program.Code[jump].Address = len(b.program.Code)
}

// EachLeg compiles statements that run for every leg. They cannot hold another EachLeg.
func (b *Builder) EachLeg(body func()) {
	b.Remark("for each leg:")
	start := len(b.program.Code)
	b.block(body)
	b.emit(Instruction{Op: NextLeg, Address: start})
}

// Compile returns the program that, after a reset, clears every variable and runs start, and that then runs frame in
// every frame.
func (b *Builder) Compile(start, frame func()) *Program {
	// The variables are known only once the frame is compiled, so the reset comes last, and the first instructions
	// jump to it.
	b.Remark("go to the reset")
	b.emit(b.Int(0).in)
	b.emit(Instruction{Op: JumpUnless})
	wait := Instruction{Op: Wait, Address: len(b.program.Code)}
	frame()
	b.Remark("wait for the next frame")
	b.emit(wait)

	b.program.Code[wait.Address-1].Address = len(b.program.Code)
	b.Remark("reset: clear every variable, from the 0 that is in the accumulator")
	clearing := len(b.program.Code)
	for _, v := range b.variables {
		b.emit(Instruction{Store, v.in.ByLeg, v.in.Address})
	}
	b.emit(Instruction{Op: NextLeg, Address: clearing})
	start()
	b.Remark("wait for the first frame")
	b.emit(wait)
	return &b.program
}
