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
		notation := &bnetNotation{n.ruleNames()}
		for i, rule := range rules {
			text := rule.Formula().Append(nil, notation)
			fmt.Fprintf(b, "%s\n        %s", comma(i), quoted(string(text)))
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
