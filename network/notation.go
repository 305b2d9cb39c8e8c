package network

// Notation is the syntax of formulas in one language. Formula.Append does the walk.
type Notation interface {
	Neuron(number int) string
	Constant(value bool) string
	// Syntax returns what is written around and between a gate's operands.
	Syntax(g Gate) (before, between, after string)
	// Rewrite is shown each gate once it is written, innermost first. It returns a replacement, or "" to keep it.
	Rewrite(g Gate, draft Draft) string
}

// Gate is an operation that a Notation is asked to write. It has at least one operand.
type Gate struct {
	Formula *Formula
	Kind    GateKind
	// Nested is true within another operation, where it may need brackets.
	Nested bool
}

// GateKind is an Op, with the counts that languages have operators for told apart.
type GateKind uint8

// The kinds of gate.
const (
	NotGate      GateKind = iota
	IdentityGate          // an AND or OR of one operand, which is nested only if the gate is
	OrGate
	AndGate
	AtLeastGate // for an N above 1 and below the number of operands
	ExactlyGate
)

func gateKind(f *Formula) GateKind {
	switch {
	case f.Op == Not:
		return NotGate
	case f.Op == Exactly:
		return ExactlyGate
	case len(f.Args) == 1:
		return IdentityGate
	case f.N == 1:
		return OrGate
	case f.N == len(f.Args):
		return AndGate
	}
	return AtLeastGate
}

// Draft is a gate as its Syntax gives it. It is valid only during the call of Rewrite.
type Draft struct {
	Text     []byte
	operands []span
}

type span struct{ start, end int }

// Terms returns the text of each operand.
func (d Draft) Terms() []string {
	text := string(d.Text)
	terms := make([]string, len(d.operands))
	for i, operand := range d.operands {
		terms[i] = text[operand.start:operand.end]
	}
	return terms
}

// Append writes the formula in a notation.
func (f Formula) Append(text []byte, notation Notation) []byte {
	p := printer{notation: notation, text: text, operands: make([]span, 0, len(f.Args))}
	p.print(&f, false)
	return p.text
}

// printer writes all of a formula into one buffer, so deep nesting takes linear time unless it is rewritten.
type printer struct {
	notation Notation
	text     []byte
	operands []span // a stack of those of the unfinished gates, each measured from its gate's start
}

func (p *printer) print(f *Formula, nested bool) {
	if f.Op == Neuron {
		p.text = append(p.text, p.notation.Neuron(f.N)...)
		return
	}
	if value, constant := f.Settled(); constant {
		p.text = append(p.text, p.notation.Constant(value)...)
		return
	}
	g := Gate{f, gateKind(f), nested}
	before, between, after := p.notation.Syntax(g)
	start, firstOperand := len(p.text), len(p.operands)
	p.text = append(p.text, before...)
	for i := range f.Args {
		if i > 0 {
			p.text = append(p.text, between...)
		}
		operandStart := len(p.text)
		p.print(&f.Args[i], nested || g.Kind != IdentityGate)
		p.operands = append(p.operands, span{operandStart - start, len(p.text) - start})
	}
	p.text = append(p.text, after...)
	if replacement := p.notation.Rewrite(g, Draft{p.text[start:], p.operands[firstOperand:]}); replacement != "" {
		p.text = append(p.text[:start], replacement...)
	}
	p.operands = p.operands[:firstOperand]
}
