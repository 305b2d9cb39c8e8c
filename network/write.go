package network

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// File returns the network as a file: JSON, with a line for each row of weights.
func (n *Network) File() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "{\n  \"format_version\": %d,\n  \"name\": %s,\n  \"neurons\": %s,\n", FormatVersion, quoted(n.Name), list(n.Neurons, quoted))
	if n.Hidden > 0 {
		fmt.Fprintf(&b, "  \"hidden\": %d,\n", n.Hidden)
	}
	if n.Start != "" {
		fmt.Fprintf(&b, "  \"start\": %s,\n", quoted(n.Start))
	}
	b.WriteString(`  "modes": [`)
	for m, mode := range n.Modes {
		fmt.Fprintf(&b, "%s\n    {\n      \"name\": %s,\n", comma(m), quoted(mode.Name))
		n.writeRules(&b, mode.Rules)
		if len(mode.Orbit) > 0 {
			fmt.Fprintf(&b, ",\n      \"orbit\": %s", list(mode.Orbit, quoted))
		}
		b.WriteString("\n    }")
	}
	b.WriteString("\n  ]\n}\n")
	return b.Bytes()
}

func (n *Network) writeRules(b *bytes.Buffer, rules []Rule) {
	if slices.ContainsFunc(rules, func(r Rule) bool { _, is := r.(Threshold); return !is }) {
		b.WriteString(`      "rules": [`)
		names := n.ruleNames()
		for i, rule := range rules {
			fmt.Fprintf(b, "%s\n        %s", comma(i), quoted(string(appendFormula(nil, rule.Formula(), names, false))))
		}
		b.WriteString("\n      ]")
		return
	}
	b.WriteString(`      "weights": [`)
	for i, rule := range rules {
		b.WriteString(comma(i) + "\n        ")
		n.writeRow(b, rule.(Threshold).Inputs)
	}
	fmt.Fprintf(b, "\n      ],\n      \"thresholds\": %s", list(rules, func(r Rule) string { return fmt.Sprint(r.(Threshold).T) }))
}

// mostDense is the most weights that a file spells out as matrices. Beyond it, a row names its inputs.
const mostDense = 500_000

func (n *Network) writeRow(b *bytes.Buffer, inputs []Input) {
	if size := len(n.Neurons); len(n.Modes)*size*size > mostDense && 4*len(inputs) < size {
		row := list(inputs, func(in Input) string { return fmt.Sprint(quoted(n.Neurons[in.Neuron]), ": ", in.Weight) })
		fmt.Fprintf(b, "{%s}", row[1:len(row)-1])
		return
	}
	row := slices.Repeat([]string{" 0"}, len(n.Neurons))
	for _, in := range inputs {
		row[in.Neuron] = [...]string{"-1", "", " 1"}[in.Weight+1]
	}
	b.Write(list(row, func(weight string) string { return weight }))
}

func comma(i int) string { return ","[:min(i, 1)] }

func quoted[T ~string](text T) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(b.String())
}

func list[T any](items []T, format func(T) string) []byte {
	text := []byte{'['}
	for i, item := range items {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(text, format(item)...)
	}
	return append(text, ']')
}

// appendFormula writes a formula. A count becomes ANDs and ORs, which every tool reads, unless that would be long.
func appendFormula(text []byte, f Formula, names []string, inner bool) []byte {
	n := len(f.Args)
	join := func(open, separator, close string) []byte {
		text = append(text, open...)
		for i, arg := range f.Args {
			text = appendFormula(append(text, separator[:min(i, 1)*len(separator)]...), arg, names, true)
		}
		return append(text, close...)
	}
	open, close := "", ""
	if inner {
		open, close = "(", ")"
	}
	switch value, settled := f.Settled(); {
	case f.Op == Neuron:
		return append(text, names[f.N]...)
	case f.Op == Not:
		return join("!", "", "")
	case settled && value:
		return append(text, '1')
	case settled:
		return append(text, '0')
	case f.Op == Exactly:
		return appendCount(text, "sumis", f.Args, f.N, names)
	case n == 1:
		return appendFormula(text, f.Args[0], names, inner)
	case f.N == 1:
		return join(open, " | ", close)
	case f.N == n:
		return join(open, " & ", close)
	case !writtenAsProducts(f):
		return appendCount(text, "sumgt", f.Args, f.N-1, names)
	}
	ways := Formula{Op: AtLeast, N: 1}
	for subset := range 1 << n {
		way := Formula{Op: AtLeast, N: f.N}
		for i, arg := range f.Args {
			if subset>>i&1 == 1 {
				way.Args = append(way.Args, arg)
			}
		}
		if len(way.Args) == f.N {
			ways.Args = append(ways.Args, way)
		}
	}
	return appendFormula(text, ways, names, inner)
}

// writtenAsProducts reports whether a count is of so few plain inputs that every way to reach it can be listed.
func writtenAsProducts(f Formula) bool {
	return len(f.Args) <= 10 && !slices.ContainsFunc(f.Args, func(arg Formula) bool { return arg.Op != Neuron && arg.Not().Op != Neuron })
}

// appendCount writes one of BoolNet's counts. BoolNet drops a repeated argument, so that is written as (a & a).
func appendCount(text []byte, function string, args []Formula, count int, names []string) []byte {
	text = append(text, function+"("...)
	seen := map[string]bool{}
	for _, arg := range args {
		first := string(appendFormula(nil, arg, names, true))
		spelling := first
		for seen[spelling] {
			spelling = "(" + first + " & " + spelling + ")"
		}
		seen[spelling] = true
		text = append(text, spelling+", "...)
	}
	return fmt.Appendf(text, "%d)", count)
}
