package network

import (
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

// bnetLine is a target and the text of its rule.
type bnetLine struct {
	target, rule string
	at           diag.Position // of the rule
}

// parseBNet reads BoolNet's format: a line "target, rule" for each node. A node with no rule keeps its value.
func parseBNet(path string, data []byte) (*Network, error) {
	lines, err := bnetLines(path, document.Decode(data))
	if err != nil {
		return nil, err
	}
	n := &Network{Name: document.Stem(path)}
	p := &ruleParser{numbers: map[string]int{}}
	add := func(name string) (int, error) {
		if len(n.Neurons) == MaxNeurons {
			return 0, fmt.Errorf("a network has at most %d nodes; split it", MaxNeurons)
		}
		p.numbers[name], n.Neurons = len(n.Neurons), append(n.Neurons, name)
		return p.numbers[name], document.CheckName(name)
	}
	p.unknown = func(name string) (int, error) {
		if strings.Contains(strings.TrimRight(name, "+"), "+") || slices.Contains([]string{"and", "or"}, strings.ToLower(name)) {
			return 0, fmt.Errorf("%s is not a node; rules use &, |, ! and brackets", diag.Quote(name))
		}
		return add(name)
	}
	for _, line := range lines {
		at := diag.Position{File: path, Line: line.at.Line}
		if first, taken := p.numbers[line.target]; taken {
			return nil, at.Errorf("%s has rules on line %d and line %d; remove one, or join them with |", diag.Quote(line.target), lines[first].at.Line, at.Line)
		}
		if _, err := add(line.target); err != nil {
			return nil, at.Errorf("%v", err)
		}
	}
	mode := Mode{Name: "synchronous"}
	for i, line := range lines {
		rule := Formula{Op: Neuron, N: i}
		if line.rule != "" {
			var fault *ruleError
			if rule, fault = p.parse(line.rule); fault != nil {
				line.at.Column += utf8.RuneCountInString(line.rule[:fault.offset])
				return nil, line.at.Errorf("%v", fault.error)
			}
		}
		mode.Rules = append(mode.Rules, rule)
	}
	for i := len(lines); i < len(n.Neurons); i++ {
		mode.Rules = append(mode.Rules, Formula{Op: Neuron, N: i})
	}
	n.Modes = []Mode{mode}
	return n, nil
}

// bnetLines leaves out comments, empty lines, the header and any title above it.
func bnetLines(path, text string) (lines []bnetLine, err error) {
	header := regexp.MustCompile(`(?im)^[ \t"]*(targets?|nodes?|genes?)["\t ]*[,;\t ][\t "]*(factors?|functions?|rules?|formulas?|expressions?)"?([ \t,;"]+(probabilit(y|ies)))?[ \t,;"]*(#.*)?$`)
	number, probabilistic := 0, false
	if found := header.FindStringIndex(text[:min(len(text), 1<<16)]); found != nil && !regexp.MustCompile(`(?m)^[^#\s]+ *[,;\t][^#\n]*[&|!]`).MatchString(text[:found[0]]) {
		number, probabilistic = strings.Count(text[:found[1]], "\n"), strings.Contains(strings.ToLower(text[found[0]:found[1]]), "probabilit")
		text = text[found[1]:]
	}
	for whole := range strings.Lines(text) {
		number++
		line, _, _ := strings.Cut(whole, "#")
		if line = strings.TrimRight(line, ",; \t\n"); strings.TrimSpace(line) == "" {
			continue
		}
		at := diag.Position{File: path, Line: number}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		split := indent + strings.IndexAny(line[indent:]+",", ",;\t=")
		target, rule := strings.Trim(line[:split], ` "*`), strings.TrimLeft(line[split:], ",;\t= ")
		if target == "" || strings.ContainsFunc(target, func(r rune) bool { return !inName(r) }) || rule == "" && !strings.ContainsAny(whole, ",;") {
			return nil, at.Errorf("%s is not a node and its rule; write one such as: a, b & !c", diag.Quote(strings.TrimSpace(line)))
		}
		at.Column = 1 + utf8.RuneCountInString(line[:len(line)-len(rule)])
		if last := strings.LastIndexAny(rule, ",;\t"); probabilistic && last >= 0 {
			if chance, err := strconv.ParseFloat(strings.TrimSpace(rule[last+1:]), 64); err == nil && chance != 1 {
				return nil, at.Errorf("this rule has a probability of %v, and the network must be deterministic; keep one rule for each node", chance)
			} else if err == nil {
				rule = rule[:last]
			}
		}
		if quoted := strings.Count(rule, `"`) == 2; quoted && rule[0] == '"' && rule[len(rule)-1] == '"' { // as a spreadsheet saves it
			rule = rule[1 : len(rule)-1]
		}
		if lines = append(lines, bnetLine{target, rule, at}); len(lines) > MaxNeurons {
			break // the last of them is refused
		}
	}
	if lines == nil {
		return nil, diag.Position{File: path}.Errorf("the file has no rules; write a line such as: a, b & !c")
	}
	return lines, nil
}

// reserved are the words that a rule gives a meaning of its own.
var reserved = append([]string{"and", "or", "not", "true", "false", "targets", "factors", "timeis", "timegt", "timelt"}, functions...)

// BNet returns a mode in BoolNet's format. A name that other tools would not read is changed, with a comment.
func (n *Network) BNet(mode Mode) []byte {
	names := identifier.Distinct(n.Neurons, "n", func(name string) bool { return slices.Contains(reserved, strings.ToLower(name)) })
	text := []byte("targets, factors\n")
	for i, rule := range mode.Rules {
		if names[i] != n.Neurons[i] {
			text = fmt.Appendf(text, "# %s is %q\n", names[i], n.Neurons[i])
		}
		text = append(appendFormula(append(text, names[i]+", "...), rule.Formula(), names, false), '\n')
	}
	return text
}

// ruleNames returns the neurons' names as a rule spells them: in quotes, unless they are plain.
func (n *Network) ruleNames() []string {
	names := slices.Clone(n.Neurons)
	for i, name := range names {
		if !identifier.Valid(name) || slices.Contains(reserved, strings.ToLower(name)) {
			names[i] = strconv.Quote(name)
		}
	}
	return names
}
