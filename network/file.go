package network

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// FormatVersion is the version of the network files that this package writes, and the newest that it reads.
const FormatVersion = 1

// ParseState reads a state of n neurons written as +-+, 101 or (+1, -1, +1).
func ParseState(text string, n int) (State, error) {
	signs, err := document.Signs(text, n)
	return State(signs), err
}

// Load reads a network file or, if IsBNet says so, a Boolean network.
func Load(path string) (*Network, error) { return document.Load(path, Parse) }

// IsBNet reports whether a file's name marks it as BoolNet's format: it ends in .bnet, .bn, .net or .txt.
func IsBNet(path string) bool {
	return slices.Contains([]string{".bnet", ".bn", ".net", ".txt"}, strings.ToLower(filepath.Ext(path)))
}

// Parse reads the contents of a network file. A fault in them is a *diag.Error.
func Parse(path string, data []byte) (*Network, error) {
	if IsBNet(path) {
		return parseBNet(path, data)
	}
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
		mode := item.Fields("name", "weights", "thresholds", "rules", "orbit")
		names = append(names, mode.Required("name"))
		n.Modes = append(n.Modes, parseMode(mode, n.Neurons))
	}
	for i, name := range document.Names(names) {
		n.Modes[i].Name = name
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return n, nil
}

func parseMode(fields document.Fields, neurons []string) (mode Mode) {
	if rules := fields.Optional("rules"); !rules.Present() {
		mode.Rules = parseThresholds(fields, len(neurons))
	} else if fields.Optional("weights").Present() || fields.Optional("thresholds").Present() {
		rules.Failf("a mode has rules, or weights and thresholds, but not both; remove one kind")
	} else {
		mode.Rules = parseFormulas(rules, neurons)
	}
	for _, step := range fields.Optional("orbit").Items("a step") {
		mode.Orbit = append(mode.Orbit, State(step.Signs(len(neurons))))
	}
	return mode
}

func perNeuron(list document.Node, size int, label, plural string) []document.Node {
	items := list.Items(label)
	if len(items) != size {
		list.Failf("there are %d %s for %d neurons; give one for each", len(items), plural, size)
		return nil
	}
	return items
}

func parseThresholds(fields document.Fields, size int) (rules []Rule) {
	rows := perNeuron(fields.Required("weights"), size, "a row of weights", "rows of weights")
	for i, threshold := range perNeuron(fields.Required("thresholds"), size, "a threshold", "thresholds") {
		rule := Threshold{T: threshold.Int(-math.MaxInt32, math.MaxInt32)}
		for j, item := range perNeuron(rows[i], size, "a weight", "weights in this row") {
			if weight := item.Int(-1, 1); weight != 0 {
				rule.Inputs = append(rule.Inputs, Input{j, weight})
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

func parseFormulas(list document.Node, neurons []string) (rules []Rule) {
	p := &ruleParser{numbers: map[string]int{}, unknown: func(name string) (int, error) { return diag.Choose("neuron", name, neurons) }}
	for i, name := range neurons {
		p.numbers[name] = i
	}
	for _, item := range perNeuron(list, len(neurons), "a rule", "rules") {
		rule, fault := p.parse(item.Verbatim())
		if fault != nil {
			item.Check(fault.error)
		}
		rules = append(rules, rule)
	}
	return rules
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
		row := make([]int, len(n.Neurons))
		for _, in := range rule.(Threshold).Inputs {
			row[in.Neuron] = in.Weight
		}
		fmt.Fprintf(b, "%s\n        %s", comma(i), list(row, func(w int) string { return fmt.Sprintf("%2d", w) }))
	}
	fmt.Fprintf(b, "\n      ],\n      \"thresholds\": %s", list(rules, func(r Rule) string { return fmt.Sprint(r.(Threshold).T) }))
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
