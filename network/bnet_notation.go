package network

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// bnetNotation is BoolNet's syntax, which the rules in a network file share.
type bnetNotation struct{ names []string }

func (b *bnetNotation) Neuron(number int) string { return b.names[number] }

func (b *bnetNotation) Constant(value bool) string {
	if value {
		return "1"
	}
	return "0"
}

func (b *bnetNotation) Syntax(g Gate) (before, between, after string) {
	if g.Nested {
		before, after = "(", ")"
	}
	switch g.Kind {
	case NotGate:
		return "!", "", ""
	case OrGate:
		return before, " | ", after
	case AndGate:
		return before, " & ", after
	}
	return "", "", ""
}

// Rewrite writes the counts. One becomes ANDs and ORs, which every tool reads, unless that would be long.
func (b *bnetNotation) Rewrite(g Gate, draft Draft) string {
	switch {
	case g.Kind == ExactlyGate:
		return countCall("sumis", draft.Terms(), g.Formula.N)
	case g.Kind != AtLeastGate:
		return ""
	case !writtenAsProducts(*g.Formula):
		return countCall("sumgt", draft.Terms(), g.Formula.N-1)
	case g.Nested:
		return "(" + sumOfProducts(draft.Terms(), g.Formula.N) + ")"
	}
	return sumOfProducts(draft.Terms(), g.Formula.N)
}

// maxProductInputs keeps a sum of products to 252 products, which is 10 choose 5. Each further input about doubles it.
const maxProductInputs = 10

// writtenAsProducts reports whether a count is of literals, and of few enough to be written as a sum of products.
func writtenAsProducts(f Formula) bool {
	compound := func(arg Formula) bool { return arg.Op != Neuron && arg.Not().Op != Neuron }
	return len(f.Args) <= maxProductInputs && !slices.ContainsFunc(f.Args, compound)
}

// sumOfProducts writes "at least k of the terms" as an OR with an AND for each subset of k.
func sumOfProducts(terms []string, k int) string {
	var products []string
	for subset := range uint(1) << len(terms) {
		if bits.OnesCount(subset) != k {
			continue
		}
		factors := make([]string, 0, k)
		for i, term := range terms {
			if subset>>i&1 == 1 {
				factors = append(factors, term)
			}
		}
		products = append(products, "("+strings.Join(factors, " & ")+")")
	}
	return strings.Join(products, " | ")
}

// countCall writes one of BoolNet's counts. BoolNet drops a repeated argument, so that is written as (a & a).
func countCall(function string, terms []string, count int) string {
	seen := make(map[string]bool, len(terms))
	var call strings.Builder
	call.WriteString(function + "(")
	for _, term := range terms {
		spelling := term
		for seen[spelling] {
			spelling = "(" + term + " & " + spelling + ")"
		}
		seen[spelling] = true
		call.WriteString(spelling)
		call.WriteString(", ")
	}
	fmt.Fprintf(&call, "%d)", count)
	return call.String()
}
