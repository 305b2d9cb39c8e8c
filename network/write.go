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
	fmt.Fprintf(&b, "{\n  \"format_version\": %d,\n", FormatVersion)
	fmt.Fprintf(&b, "  \"name\": %s,\n", quoted(n.Name))
	fmt.Fprintf(&b, "  \"neurons\": %s,\n", list(n.Neurons, quoted))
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
	notThreshold := func(r Rule) bool {
		_, is := r.(Threshold)
		return !is
	}
	if slices.ContainsFunc(rules, notThreshold) {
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
	thresholds := list(rules, func(r Rule) string { return fmt.Sprint(r.(Threshold).T) })
	fmt.Fprintf(b, "\n      ],\n      \"thresholds\": %s", thresholds)
}

// maxDenseWeights is the most weights that a file spells out as matrices, which are easier to read but grow with the
// square of the neurons. Beyond it, a sparse row names its inputs.
const maxDenseWeights = 500_000

func (n *Network) writeRow(b *bytes.Buffer, inputs []Input) {
	size := len(n.Neurons)
	sparse := 4*len(inputs) < size // a named weight takes several times the room of one in a matrix
	if sparse && len(n.Modes)*size*size > maxDenseWeights {
		row := list(inputs, func(in Input) string { return fmt.Sprint(quoted(n.Neurons[in.Neuron]), ": ", in.Weight) })
		fmt.Fprintf(b, "{%s}", row[1:len(row)-1])
		return
	}
	row := slices.Repeat([]string{" 0"}, len(n.Neurons))
	for _, in := range inputs {
		if in.Weight < 0 {
			row[in.Neuron] = "-1"
		} else {
			row[in.Neuron] = " 1"
		}
	}
	b.Write(list(row, func(weight string) string { return weight }))
}

// comma returns what goes before item i of a list.
func comma(i int) string {
	if i == 0 {
		return ""
	}
	return ","
}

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
