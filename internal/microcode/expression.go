package microcode

import "fmt"

// Expr is a word of memory, or an operation on other expressions.
type Expr struct {
	in          Instruction
	left, right *Expr
	text        string
	infix       bool
}

func (x *Expr) isWord() bool { return x.in.Op == Load }

// operand is the text within another expression.
func (x *Expr) operand() string {
	if x.infix {
		return "(" + x.text + ")"
	}
	return x.text
}

func (x *Expr) operator(op Op, symbol string, y *Expr) *Expr {
	return &Expr{in: Instruction{Op: op}, left: x, right: y, text: x.operand() + symbol + y.operand(), infix: true}
}

func (x *Expr) call(op Op, name string, y *Expr) *Expr {
	return &Expr{in: Instruction{Op: op}, left: x, right: y, text: fmt.Sprintf("%s(%s, %s)", name, x.text, y.text)}
}

// Plus, Minus, Times, And, Min and Max are the machine's operations on two values.
func (x *Expr) Plus(y *Expr) *Expr  { return x.operator(Add, " + ", y) }
func (x *Expr) Minus(y *Expr) *Expr { return x.operator(Subtract, " - ", y) }
func (x *Expr) Times(y *Expr) *Expr { return x.operator(Multiply, " * ", y) }
func (x *Expr) And(y *Expr) *Expr   { return x.operator(And, " & ", y) }
func (x *Expr) Min(y *Expr) *Expr   { return x.call(Min, "min", y) }
func (x *Expr) Max(y *Expr) *Expr   { return x.call(Max, "max", y) }

// Clamp keeps a value within two others.
func (x *Expr) Clamp(least, most *Expr) *Expr { return x.Max(least).Min(most) }

// ShiftLeft multiplies by a power of two.
func (x *Expr) ShiftLeft(bits int) *Expr {
	shifted := x
	for range bits {
		shifted = &Expr{in: Instruction{Op: Double}, left: shifted, text: fmt.Sprint(x.operand(), " << ", bits), infix: true}
	}
	return shifted
}

// Table is constants in a row.
type Table struct {
	name    string
	address int
}

// At returns the entry at an index, and then so many further on.
func (t Table) At(index *Expr, further int) *Expr {
	text := fmt.Sprintf("%s[%s]", t.name, index.text)
	if further > 0 {
		text = fmt.Sprintf("%s[%s + %d]", t.name, index.text, further)
	}
	return &Expr{in: Instruction{Op: Fetch, Address: t.address + further}, left: index, text: text}
}

// In returns one of the machine's inputs.
func In(number int, name string) *Expr {
	return &Expr{in: Instruction{Op: Input, Address: number}, text: name}
}
