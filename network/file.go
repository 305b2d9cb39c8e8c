package network

import (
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
	return Decode(document.Parse(path, data))
}

// Decode is Parse for JSON or YAML that another package of ashinami has parsed already.
func Decode(root document.Node) (*Network, error) {
	if root.Present() && !root.IsMap() {
		root.Failf("this is not a network in JSON or YAML; if it has a rule on each line, give it a name that ends in .bnet")
	}
	root.CheckVersion(FormatVersion)
	if root.Find("gaits").Present() {
		root.Failf("this is a gait spec, not a network; make a network from it with: ashinami design")
	}
	fields := root.Fields("format_version", "name", "neurons", "hidden", "start", "modes")
	neurons, modes := fields.Required("neurons"), fields.Required("modes")
	n := &Network{Name: fields.Name(), Neurons: document.Names(neurons.Items("a neuron"))}
	neurons.Count(len(n.Neurons), MaxNeurons)
	if hidden := fields.Optional("hidden"); hidden.Present() {
		n.Hidden = hidden.Int(0, len(n.Neurons)-1)
	}
	if start := fields.Optional("start"); start.Present() {
		n.Start = document.Steps[State]([]document.Node{start}, len(n.Neurons))[0]
	}
	// A file that ashinami wrote at version 1 may have a repeated argument in a count, and means it to count twice.
	countRepeats := fields.Optional("format_version").Present()
	items := modes.Items("a mode")
	modes.Count(len(items), MaxModes)
	var names []document.Node
	for _, item := range items {
		mode := item.Fields("name", "weights", "thresholds", "rules", "orbit")
		names = append(names, mode.Required("name"))
		n.Modes = append(n.Modes, parseMode(mode, n.Neurons, countRepeats))
	}
	for i, name := range document.Names(names) {
		n.Modes[i].Name = name
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return n, nil
}

func parseMode(fields document.Fields, neurons []string, countRepeats bool) (mode Mode) {
	if rules := fields.Optional("rules"); !rules.Present() {
		mode.Rules = parseThresholds(fields, neurons)
	} else if fields.Optional("weights").Present() || fields.Optional("thresholds").Present() {
		rules.Failf("a mode has rules, or weights and thresholds, but not both; remove one kind")
	} else {
		mode.Rules = parseFormulas(rules, neurons, countRepeats)
	}
	mode.Orbit = document.Steps[State](fields.Optional("orbit").Items("a step"), len(neurons))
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

func parseThresholds(fields document.Fields, neurons []string) (rules []Rule) {
	size, number := len(neurons), numbering(neurons)
	rows := perNeuron(fields.Required("weights"), size, "a row of weights", "rows of weights")
	for i, threshold := range perNeuron(fields.Required("thresholds"), size, "a threshold", "thresholds") {
		rule := Threshold{T: threshold.Int(-math.MaxInt32, math.MaxInt32)}
		add := func(neuron int, item document.Node) {
			if weight := item.Int(-1, 1); weight != 0 {
				rule.Inputs = append(rule.Inputs, Input{neuron, weight})
			}
		}
		if rows[i].IsMap() {
			for _, entry := range rows[i].Entries() {
				neuron, known := number[entry.Name]
				if !known {
					entry.Key.Choice("neuron", neurons)
					entry.Key.Failf("%s is not a neuron's name as it stands; copy it from the list", diag.Quote(entry.Name))
				}
				add(neuron, entry.Value)
			}
			slices.SortFunc(rule.Inputs, func(a, b Input) int { return a.Neuron - b.Neuron })
		} else {
			for j, item := range perNeuron(rows[i], size, "a weight", "weights in this row") {
				add(j, item)
			}
		}
		rules = append(rules, rule)
	}
	return rules
}

func numbering(names []string) map[string]int {
	numbers := make(map[string]int, len(names))
	for i, name := range names {
		numbers[name] = i
	}
	return numbers
}

func parseFormulas(list document.Node, neurons []string, countRepeats bool) (rules []Rule) {
	p := &ruleParser{numbers: numbering(neurons), countRepeats: countRepeats, unknown: func(name string) (int, error) { return diag.Choose("neuron", name, neurons) }}
	for _, item := range perNeuron(list, len(neurons), "a rule", "rules") {
		rule, fault := p.parse(item.Verbatim())
		if fault != nil {
			item.Check(fault.error)
		}
		rules = append(rules, rule)
	}
	return rules
}

// CheckOrbits returns an error for the first mode that does not generate the orbit that its file declares.
func (n *Network) CheckOrbits() error {
	for _, mode := range n.Modes {
		if err := mode.CheckOrbit(); err != nil {
			return err
		}
	}
	return nil
}
