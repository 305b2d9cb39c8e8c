package network

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"

	"example.com/ashinami/internal/document"
)

// FormatVersion is the version of the network files that this package writes, and the newest that it reads.
const FormatVersion = 1

// ParseState reads a state of n neurons written as +-+, 101 or (+1, -1, +1).
func ParseState(text string, n int) (State, error) {
	signs, err := document.Signs(text, n)
	return State(signs), err
}

// Load reads a network file.
func Load(path string) (*Network, error) { return document.Load(path, Parse) }

// Parse reads the contents of a network file. A fault in them is a *diag.Error.
func Parse(path string, data []byte) (*Network, error) {
	root := document.Parse(path, data)
	root.CheckVersion(FormatVersion)
	if root.Find("gaits").Present() {
		root.Failf("this is a gait spec, not a network; make a network from it with: ashinami design")
	}
	fields := root.Fields("format_version", "name", "neurons", "hidden", "modes")
	neurons, modes := fields.Required("neurons"), fields.Required("modes")
	n := &Network{Name: fields.Name(), Neurons: document.Names(neurons.Items("a neuron"))}
	neurons.Count(len(n.Neurons), MaxNeurons)
	if hidden := fields.Optional("hidden"); hidden.Present() {
		n.Hidden = hidden.Int(0, len(n.Neurons)-1)
	}
	items := modes.Items("a mode")
	modes.Count(len(items), MaxModes)
	var names []document.Node
	for _, item := range items {
		mode := item.Fields("name", "weights", "thresholds", "orbit")
		names = append(names, mode.Required("name"))
		n.Modes = append(n.Modes, parseMode(mode, len(n.Neurons)))
	}
	for i, name := range document.Names(names) {
		n.Modes[i].Name = name
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return n, nil
}

func parseMode(fields document.Fields, size int) (mode Mode) {
	perNeuron := func(list document.Node, label, plural string) []document.Node {
		items := list.Items(label)
		if len(items) != size {
			list.Failf("there are %d %s for %d neurons; give one for each", len(items), plural, size)
			return nil
		}
		return items
	}
	rows := perNeuron(fields.Required("weights"), "a row of weights", "rows of weights")
	for i, threshold := range perNeuron(fields.Required("thresholds"), "a threshold", "thresholds") {
		rule := Rule{Threshold: threshold.Int(-math.MaxInt32, math.MaxInt32)}
		for j, item := range perNeuron(rows[i], "a weight", "weights in this row") {
			if weight := item.Int(-1, 1); weight != 0 {
				rule.Inputs = append(rule.Inputs, Input{j, weight})
			}
		}
		mode.Rules = append(mode.Rules, rule)
	}
	for _, step := range fields.Optional("orbit").Items("a step") {
		mode.Orbit = append(mode.Orbit, State(step.Signs(size)))
	}
	return mode
}

// File returns the network as a file: JSON, with a line for each row of weights.
func (n *Network) File() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "{\n  \"format_version\": %d,\n  \"name\": %s,\n  \"neurons\": %s,\n", FormatVersion, quoted(n.Name), list(n.Neurons, quoted))
	if n.Hidden > 0 {
		fmt.Fprintf(&b, "  \"hidden\": %d,\n", n.Hidden)
	}
	b.WriteString(`  "modes": [`)
	for m, mode := range n.Modes {
		fmt.Fprintf(&b, "%s\n    {\n      \"name\": %s,\n      \"weights\": [", comma(m), quoted(mode.Name))
		for i, rule := range mode.Rules {
			row := make([]int, len(n.Neurons))
			for _, in := range rule.Inputs {
				row[in.Neuron] = in.Weight
			}
			fmt.Fprintf(&b, "%s\n        %s", comma(i), list(row, func(w int) string { return fmt.Sprintf("%2d", w) }))
		}
		fmt.Fprintf(&b, "\n      ],\n      \"thresholds\": %s", list(mode.Rules, func(r Rule) string { return fmt.Sprint(r.Threshold) }))
		if len(mode.Orbit) > 0 {
			fmt.Fprintf(&b, ",\n      \"orbit\": %s", list(mode.Orbit, quoted))
		}
		b.WriteString("\n    }")
	}
	b.WriteString("\n  ]\n}\n")
	return b.Bytes()
}

func comma(i int) string { return ","[:min(i, 1)] }

func quoted[T ~string](text T) string {
	data, _ := json.Marshal(text) // a string always encodes
	return string(data)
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
