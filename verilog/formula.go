package verilog

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"example.com/ashinami/network"
)

// formulas writes rules as expressions, and notes what they need declared. Each width is 0 if there is no such call.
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
	widestTally       = 9
	longestExpression = 1000
)

// SumBits is the width of what ones returns.
func (v formulas) SumBits() int { return bits.Len(uint(v.SumWidth)) }

// expression writes a formula, in brackets if it is inner and needs them. The functions are as wide as their widest
// call, so it is final only once every formula has been written before.
func (v *formulas) expression(f network.Formula, inner bool) string {
	n, text := len(f.Args), ""
	terms := func() []string {
		terms := make([]string, n)
		for i, arg := range f.Args {
			terms[i] = v.expression(arg, true)
		}
		return terms
	}
	switch value, settled := f.Settled(); {
	case f.Op == network.Neuron:
		v.Wires[f.N] = v.names[f.N]
		return v.names[f.N]
	case f.Op == network.Not:
		if text = terms()[0]; text[0] == '~' {
			return text[1:]
		}
		return "~" + text
	case settled && !value:
		return "1'b0"
	case settled:
		return "1'b1"
	case f.Op == network.Exactly:
		text = v.ones(terms(), "==", f.N)
	case n == 1:
		return v.expression(f.Args[0], inner)
	case f.N == 1:
		text = v.chain(terms(), " |")
	case f.N == n:
		text = v.chain(terms(), " &")
	case n == 3:
		v.Majority, inner, text = true, false, "majority("+votes(terms(), n)+")"
	case n <= widestTally:
		v.TallyWidth = max(v.TallyWidth, n)
		inner, text = false, fmt.Sprintf("at_least(%d, %s)", f.N, votes(terms(), v.TallyWidth))
	default:
		text = v.ones(terms(), ">=", f.N)
	}
	if len(text) > longestExpression {
		return v.part(text)
	} else if inner {
		return "(" + text + ")"
	}
	return text
}

func (v *formulas) part(text string) string {
	v.Parts = append(v.Parts, text)
	return fmt.Sprint("part_", len(v.Parts)-1)
}

// chain joins terms by an operator, in parts if there are very many.
func (v *formulas) chain(terms []string, operator string) string {
	const most = 64
	if len(terms) <= most {
		return wrap(terms, operator)
	}
	var parts []string
	for some := range slices.Chunk(terms, most) {
		parts = append(parts, v.part(wrap(some, operator)))
	}
	return v.chain(parts, operator)
}

func (v *formulas) ones(terms []string, comparison string, count int) string {
	v.SumWidth = max(v.SumWidth, len(terms), 2)
	return fmt.Sprintf("ones(%s) %s %d'd%d", votes(terms, v.SumWidth), comparison, v.SumBits(), count)
}

func votes(terms []string, width int) string {
	if spare := width - len(terms); spare > 0 {
		terms = append(terms, fmt.Sprintf("%d'd0", spare))
	}
	return "{" + wrap(terms, ",") + "}"
}

// wrap joins terms, eight to a line.
func wrap(terms []string, separator string) string {
	var lines []string
	for line := range slices.Chunk(terms, 8) {
		lines = append(lines, strings.Join(line, separator+" "))
	}
	return strings.Join(lines, separator+"\n        ")
}
