package network

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/ashinami/diag"
)

// bnetLine is a target and the text of its rule.
type bnetLine struct {
	target, rule string
	at           diag.Position // of the rule
	// BooleanNet writes "rank: target* = rule". Beside such lines, one with = and no * gives a starting value.
	rank              string
	starred, assigned bool // it has the *, and the =
}

// startingValue is a node's value at step 0. One that is given as Random starts off.
type startingValue struct {
	node string
	on   bool
	at   diag.Position
}

// bnetLines splits a file into rules and starting values. It skips comments, empty lines, the header and any title
// above that.
func bnetLines(path, text string) (rules []bnetLine, starts []startingValue, err error) {
	number, probabilistic := 0, false
	if header := findHeader(text); header != nil {
		number = strings.Count(text[:header[1]], "\n")
		probabilistic = strings.Contains(strings.ToLower(text[header[0]:header[1]]), "probabilit")
		text = text[header[1]:]
	}
	var lines []bnetLine
	for whole := range strings.Lines(text) {
		number++
		content, _, _ := strings.Cut(whole, "#")
		if strings.Trim(content, ",; \t\n") == "" {
			continue
		}
		line, err := splitLine(content, diag.Position{File: path, Line: number}, probabilistic)
		if err != nil {
			return nil, nil, err
		}
		lines = append(lines, line)
		if len(lines) > 2*MaxNeurons { // more than a rule and a starting value for each
			break // the network is refused for its size
		}
	}
	booleanNet := slices.ContainsFunc(lines, func(line bnetLine) bool { return line.starred })
	for _, line := range lines {
		if booleanNet && line.assigned && !line.starred {
			values, err := line.startingValues()
			if err != nil {
				return nil, nil, err
			}
			starts = append(starts, values...)
			continue
		}
		if len(rules) > 0 && line.rank != rules[0].rank {
			return nil, nil, line.at.Errorf("%s has rank %s and %s has rank %s, so they would update in turn, and here all nodes update at once; give every rule one rank",
				line.target, line.rank, rules[0].target, rules[0].rank)
		}
		rules = append(rules, line)
	}
	if rules == nil {
		return nil, nil, diag.Position{File: path}.Errorf("the file has no rules; write a line such as: a, b & !c")
	}
	return rules, starts, nil
}

// findHeader returns where a line such as "targets, factors" starts and ends, or nil if none comes before the rules.
func findHeader(text string) []int {
	const searched = 1 << 16 // bytes: room for a long preamble, without matching through all of a large file
	header := regexp.MustCompile(`(?im)^[ \t"]*(targets?|nodes?|genes?)` +
		`["\t ]*[,;\t ][\t "]*(factors?|functions?|rules?|formulas?|expressions?)"?` +
		`([ \t,;"]+(probabilit(y|ies)))?[ \t,;"]*(#.*)?$`)
	found := header.FindStringIndex(text[:min(len(text), searched)])
	if found == nil {
		return nil
	}
	rule := regexp.MustCompile(`(?m)^[^#\s]+ *[,;\t][^#\n]*[&|!]`)
	if rule.MatchString(text[:found[0]]) {
		return nil
	}
	return found
}

var rankPrefix = regexp.MustCompile(`^\s*0*(\d+):\s*`)

// splitLine splits a line at the first kind of separator that has a name before it. A semicolon comes last, as it is
// also within the names of plant genes, such as PIP2;1.
func splitLine(text string, at diag.Position, probabilistic bool) (bnetLine, error) {
	line := bnetLine{at: at, rank: "1"}
	start := len(text) - len(strings.TrimLeft(text, " \t"))
	if rank := rankPrefix.FindStringSubmatch(text); rank != nil {
		line.rank = rank[1]
		start = len(rank[0])
	}
	for _, separator := range []string{"=", ",", "\t", `";`, ";"} {
		left, right, found := strings.Cut(text[start:], separator)
		line.target = strings.Trim(left, " \t\"*")
		line.rule = strings.TrimLeft(right, ",;\t= ")
		line.at.Column = 1 + utf8.RuneCountInString(text[:len(text)-len(line.rule)])
		line.rule = strings.TrimRight(line.rule, ",; \t\n")
		named := line.target != "" && nameLength(line.target) == len(line.target)
		if !found || !named || line.rule == "" && strings.Contains("=\t", separator) {
			continue
		}
		line.assigned = separator == "="
		line.starred = line.assigned && strings.Contains(left, "*")
		if probabilistic {
			if err := line.dropProbability(); err != nil {
				return line, err
			}
		}
		inQuotes := strings.Count(line.rule, `"`) == 2 && line.rule[0] == '"' && strings.HasSuffix(line.rule, `"`)
		if inQuotes { // as a spreadsheet saves it
			line.rule = line.rule[1 : len(line.rule)-1]
		} else if separator == ";" && strings.Contains(line.rule, ";") {
			break // a third column
		}
		return line, nil
	}
	return line, at.Errorf("%s is not a node and its rule; write one such as: a, b & !c", diag.Quote(strings.TrimSpace(text)))
}

// dropProbability removes a last column of 1.
func (l *bnetLine) dropProbability() error {
	last := strings.LastIndexAny(l.rule, ",;\t")
	if last < 0 {
		return nil
	}
	probability, err := strconv.ParseFloat(strings.TrimSpace(l.rule[last+1:]), 64)
	if err != nil {
		return nil // it is part of the rule
	}
	if probability != 1 {
		return l.at.Errorf("this rule has a probability of %v, and the network must be deterministic; keep one rule for each node", probability)
	}
	l.rule = l.rule[:last]
	return nil
}

// startingValues reads a line such as "a = b = True".
func (l *bnetLine) startingValues() ([]startingValue, error) {
	parts := append([]string{l.target}, strings.Split(l.rule, "=")...)
	nodes := parts[:len(parts)-1]
	value := strings.ToLower(strings.TrimSpace(parts[len(parts)-1]))
	if !slices.Contains([]string{"true", "1", "false", "0", "random"}, value) {
		return nil, l.at.Errorf("beside rules that have a *, this line gives %s its starting value, which is True, False or Random; if it is a rule, write %[1]s* =", l.target)
	}
	var values []startingValue
	for _, node := range nodes {
		node = strings.TrimSpace(node)
		if nameLength(node) != len(node) {
			return nil, l.at.Errorf("%s is not a node; write starting values as in: a = b = True", diag.Quote(node))
		}
		values = append(values, startingValue{node, value == "true" || value == "1", l.at})
	}
	return values, nil
}
