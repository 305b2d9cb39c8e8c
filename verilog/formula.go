package verilog

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"example.com/ashinami/network"
)

// formulas is the network.Notation for Verilog. It also notes the functions and wires that the expressions need
// declared. Each width is 0 if there is no such call.
type formulas struct {
	Majority bool
	// TallyWidth is for at_least, which is plain logic: synthesis packs a small one into a single LUT.
	TallyWidth int
	// SumWidth is for ones, whose adders are smaller once there are many inputs.
	SumWidth int
	// Wires has the name of each neuron that is read.
	Wires []string
	// Parts are the pieces of rules that are too long for one expression, as tools limit their nesting.
	Parts []string

	names []string
}

const (
	// widestTally is the most inputs for at_least. Its logic grows with their square, and that of ones linearly.
	widestTally = 9
	// longestExpression, in bytes, and longestChain, in operands, bound the depth of an expression's parse tree. Lower
	// values would only declare more wires.
	longestExpression = 1000
	longestChain      = 64
	termsPerLine      = 8
)

// SumBits is the width of what ones returns.
func (v formulas) SumBits() int { return bits.Len(uint(v.SumWidth)) }

// expression writes a rule. The functions are as wide as their widest call, so the text is final only once every
// formula has been written before.
func (v *formulas) expression(f network.Formula) string { return string(f.Append(nil, v)) }

func (v *formulas) Neuron(number int) string {
	v.Wires[number] = v.names[number]
	return v.names[number]
}

func (v *formulas) Constant(value bool) string {
	if value {
		return "1'b1"
	}
	return "1'b0"
}

// fitsOnALine reports whether a gate is an AND or OR that needs no line break, as most gates are.
func fitsOnALine(g network.Gate) bool {
	return (g.Kind == network.OrGate || g.Kind == network.AndGate) && len(g.Formula.Args) <= termsPerLine
}

// Syntax leaves counts and long chains to Rewrite, which pads calls and breaks lines.
func (v *formulas) Syntax(g network.Gate) (before, between, after string) {
	if g.Nested {
		before, after = "(", ")"
	}
	switch {
	case g.Kind == network.NotGate:
		return "~", "", ""
	case !fitsOnALine(g):
		return "", "", ""
	case g.Kind == network.OrGate:
		return before, " | ", after
	}
	return before, " & ", after
}

func (v *formulas) Rewrite(g network.Gate, draft network.Draft) string {
	switch {
	case g.Kind == network.NotGate && bytes.HasPrefix(draft.Text, []byte("~~")): // Verilog's grammar has no ~~a
		return string(draft.Text[2:])
	case g.Kind == network.NotGate || g.Kind == network.IdentityGate:
		return ""
	case fitsOnALine(g) && len(draft.Text) <= longestExpression:
		return ""
	}
	text, isCall := v.gate(g, draft.Terms())
	switch {
	case len(text) > longestExpression:
		return v.part(text)
	case g.Nested && !isCall:
		return "(" + text + ")"
	}
	return text
}

// gate writes an OR, an AND or a count. A function call needs no brackets around it.
func (v *formulas) gate(g network.Gate, terms []string) (text string, isCall bool) {
	switch {
	case g.Kind == network.OrGate:
		return v.chain(terms, " |"), false
	case g.Kind == network.AndGate:
		return v.chain(terms, " &"), false
	case g.Kind == network.ExactlyGate:
		return v.ones(terms, "==", g.Formula.N), false
	case len(terms) == 3:
		v.Majority = true
		return "majority(" + votes(terms, 3) + ")", true
	case len(terms) <= widestTally:
		v.TallyWidth = max(v.TallyWidth, len(terms))
		return fmt.Sprintf("at_least(%d, %s)", g.Formula.N, votes(terms, v.TallyWidth)), true
	}
	return v.ones(terms, ">=", g.Formula.N), false
}

// part declares a wire for an expression, and returns its name.
func (v *formulas) part(expression string) string {
	v.Parts = append(v.Parts, expression)
	return fmt.Sprint("part_", len(v.Parts)-1)
}

// chain joins terms by an operator, as a tree of parts if there are very many.
func (v *formulas) chain(terms []string, operator string) string {
	if len(terms) <= longestChain {
		return wrap(terms, operator)
	}
	var parts []string
	for some := range slices.Chunk(terms, longestChain) {
		parts = append(parts, v.part(wrap(some, operator)))
	}
	return v.chain(parts, operator)
}

// ones compares the population count of the terms with a number.
func (v *formulas) ones(terms []string, comparison string, count int) string {
	v.SumWidth = max(v.SumWidth, len(terms), 2) // the function pads a vote by SumBits-1 bits, which cannot be 0
	return fmt.Sprintf("ones(%s) %s %d'd%d", votes(terms, v.SumWidth), comparison, v.SumBits(), count)
}

// votes concatenates terms, padded with zeros to a width.
func votes(terms []string, width int) string {
	if spare := width - len(terms); spare > 0 {
		terms = append(terms, fmt.Sprintf("%d'd0", spare))
	}
	return "{" + wrap(terms, ",") + "}"
}

// wrap joins terms, over several lines if there are many.
func wrap(terms []string, separator string) string {
	const lineBreak = "\n        "
	size := len(terms) / termsPerLine * len(lineBreak)
	for _, term := range terms {
		size += len(term) + len(separator) + 1
	}
	var b strings.Builder
	b.Grow(size)
	for i, term := range terms {
		if i > 0 {
			b.WriteString(separator)
			if i%termsPerLine == 0 {
				b.WriteString(lineBreak)
			} else {
				b.WriteByte(' ')
			}
		}
		b.WriteString(term)
	}
	return b.String()
}
