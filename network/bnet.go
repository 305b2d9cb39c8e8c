package network

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/identifier"
)

// parseBNet reads a rule for each node, as BoolNet or BooleanNet writes them. A node with no rule keeps its value.
func parseBNet(path string, data []byte) (*Network, error) {
	text, err := document.Text(path, data)
	if err != nil {
		return nil, err
	}
	lines, starts, err := bnetLines(path, text)
	if err != nil {
		return nil, err
	}
	n := &Network{Name: document.Stem(path)}
	p := &ruleParser{numbers: map[string]int{}}
	addNode := func(name string) (int, error) {
		if len(n.Neurons) == MaxNeurons {
			return 0, fmt.Errorf("a network has at most %d nodes; split it", MaxNeurons)
		}
		p.numbers[name] = len(n.Neurons)
		n.Neurons = append(n.Neurons, name)
		return p.numbers[name], checkNodeName(name)
	}
	p.unknown = func(name string) (int, error) {
		switch {
		case name == "Random":
			return 0, errors.New("a rule cannot be Random, as the network must be deterministic; remove it to leave the node as an input")
		case strings.Contains(strings.TrimRight(name, "+"), "+"),
			slices.Contains([]string{"and", "or"}, strings.ToLower(name)):
			return 0, fmt.Errorf("%s is not a node; rules use &, |, ! and brackets", diag.Quote(name))
		}
		return addNode(name)
	}
	for _, line := range lines {
		at := diag.Position{File: path, Line: line.at.Line}
		if first, taken := p.numbers[line.target]; taken {
			return nil, at.Errorf("%s has rules on line %d and line %d; remove one, or join them with |",
				diag.Quote(line.target), lines[first].at.Line, at.Line)
		}
		if _, err := addNode(line.target); err != nil {
			return nil, at.Errorf("%v", err)
		}
	}
	rules := make([]Rule, len(lines))
	for i, line := range lines {
		if line.rule == "" {
			continue
		}
		rule, fault := p.parse(line.rule)
		if fault != nil {
			line.at.Column += utf8.RuneCountInString(line.rule[:fault.offset])
			return nil, line.at.Errorf("%v", fault.error)
		}
		rules[i] = rule
	}
	on := map[int]bool{}
	for _, start := range starts {
		node, known := p.numbers[start.node]
		if !known {
			node, err = addNode(start.node)
			if err != nil {
				return nil, start.at.Errorf("%v", err)
			}
		}
		on[node] = start.on
	}
	if len(starts) > 0 {
		n.Start = NewState(len(n.Neurons), func(i int) bool { return on[i] })
	}
	rules = append(rules, make([]Rule, len(n.Neurons)-len(rules))...)
	for i, rule := range rules {
		if rule == nil {
			rules[i] = Formula{Op: Neuron, N: i}
			n.Ruleless = append(n.Ruleless, n.Neurons[i])
		}
	}
	n.Modes = []Mode{{Name: "synchronous", Rules: rules}}
	return n, nil
}

// notAName matches a number, an operator, and a name with a sign before it. It allows 14-3-3 and Ca2+.
var notAName = regexp.MustCompile(`^([-+]|[\d.]+$|[^\pL\pN]+$)`)

func checkNodeName(name string) error {
	if notAName.MatchString(document.Plain(name)) && utf8.ValidString(name) {
		return fmt.Errorf("%s cannot name a node; write a rule for each one with &, | and !, as truth tables, levels and arithmetic are not read", diag.Quote(name))
	}
	return document.CheckName(name)
}

// reserved are the words that a rule gives a meaning of its own.
var reserved = append([]string{
	"and", "or", "not", "true", "false", "targets", "factors", "timeis", "timegt", "timelt",
}, functions...)

func isReserved(name string) bool { return slices.Contains(reserved, strings.ToLower(name)) }

// BNet returns a mode in BoolNet's format. A name that other tools would not read is changed, with a comment. It also
// returns the nodes whose rules would be too long in &, | and !, and so use counts that few tools but BoolNet read.
func (n *Network) BNet(mode Mode) (text []byte, counting []string) {
	names := identifier.Distinct(n.Neurons, "n", isReserved)
	notation := &bnetNotation{names}
	text = []byte("targets, factors\n")
	if n.Start != "" {
		text = fmt.Appendf(text, "# The network starts from %s, for which this format has no place.\n", n.Start)
	}
	for i, rule := range mode.Rules {
		if names[i] != n.Neurons[i] {
			text = fmt.Appendf(text, "# %s is %q\n", names[i], n.Neurons[i])
		}
		formula, plain := withoutCounts(rule.Formula())
		if !plain {
			text = fmt.Appendf(text, "# The rule for %s needs BoolNet's sumgt or sumis.\n", names[i])
			counting = append(counting, n.Neurons[i])
		}
		text = append(text, names[i]+", "...)
		text = formula.Append(text, notation)
		text = append(text, '\n')
	}
	return text, counting
}

// ruleNames returns the neurons' names as a rule spells them: in quotes, unless they are plain.
func (n *Network) ruleNames() []string {
	names := slices.Clone(n.Neurons)
	for i, name := range names {
		if !identifier.Valid(name) || isReserved(name) {
			names[i] = strconv.Quote(name)
		}
	}
	return names
}
