package document

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"example.com/ashinami/diag"
)

// Node is a value in a document, or the absence of one.
type Node struct {
	doc   *document
	yaml  *yaml.Node // nil if absent
	label string     // what messages call it
}

func (n Node) child(node *yaml.Node, label string) Node {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return Node{n.doc, node, label}
}

// Err returns the first fault found anywhere in the document.
func (n Node) Err() error { return n.doc.err }

// Position says where the node starts.
func (n Node) Position() diag.Position {
	if n.yaml == nil {
		return diag.Position{File: n.doc.file}
	}
	return diag.Position{File: n.doc.file, Line: n.yaml.Line, Column: n.yaml.Column}
}

// Failf records a fault at the node, unless the document has one already.
func (n Node) Failf(format string, args ...any) {
	if n.doc.err == nil {
		n.doc.err = n.Position().Errorf(format, args...)
	}
}

// Check records err, if there is one, as a fault at the node.
func (n Node) Check(err error) {
	if err != nil {
		n.Failf("%v", err)
	}
}

// Adopt records err, which may have a position in another file, as the document's fault.
func (n Node) Adopt(err error) {
	if _, placed := errors.AsType[*diag.Error](err); placed && n.doc.err == nil {
		n.doc.err = err
	}
	n.Check(err)
}

// Absent returns a node of the same document that is not there.
func (n Node) Absent() Node { return Node{doc: n.doc, label: n.label} }

// Present reports whether the node is there and has a value.
func (n Node) Present() bool {
	return n.yaml != nil && !(n.yaml.Kind == yaml.ScalarNode && n.yaml.ShortTag() == "!!null")
}

// IsList reports whether the node is a list.
func (n Node) IsList() bool { return n.yaml != nil && n.yaml.Kind == yaml.SequenceNode }

// IsMap reports whether the node is a set of keys and values.
func (n Node) IsMap() bool { return n.yaml != nil && n.yaml.Kind == yaml.MappingNode }

// expect reports whether the node can be read as the given kind, and records a fault if it is of another.
func (n Node) expect(kind yaml.Kind, form string) bool {
	if n.Present() && n.yaml.Kind != kind {
		n.Failf("%s has the wrong form; write %s", n.label, form)
	}
	return n.doc.err == nil && n.yaml != nil && n.yaml.Kind == kind
}

// Text returns a scalar as it was typed, less surrounding space.
func (n Node) Text() string {
	if !n.expect(yaml.ScalarNode, "a single value") {
		return ""
	}
	return strings.TrimSpace(n.yaml.Value)
}

// Name returns a scalar that is one non-empty line of text.
func (n Node) Name() string {
	name := n.Text()
	n.Check(CheckName(name))
	return name
}

// Verbatim returns a scalar whose unquoted text may start with ! or #, which YAML reads as a tag or a comment.
func (n Node) Verbatim() string {
	text := n.Text()
	if n.Err() != nil || n.yaml == nil || n.yaml.Style == yaml.DoubleQuotedStyle {
		return text
	}
	source := n.doc.source(n.yaml.Line, n.yaml.Column)
	switch {
	case len(source) > 1 && source[0] == '!' && source[1] != '!':
		if end := slices.IndexFunc(source, unicode.IsSpace); end >= 0 {
			source = source[:end]
		}
		return strings.TrimRight(string(source), ",}") + text
	case n.Present():
		return text
	case len(source) > 1 && source[0] == '#' && source[1] != ' ':
		n.Failf("YAML reads %s as a comment; put it in quotes, or put a space after the # if it is one", diag.Quote(string(source)))
	}
	return ""
}

// Int returns a whole number within [least, most].
func (n Node) Int(least, most int) int {
	text := n.Text()
	value, err := Number(text)
	if err != nil || value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		n.Failf("%s cannot be %s; use a whole number from %d to %d", n.label, diag.Quote(text), least, most)
		return least
	}
	return int(value)
}

// Float returns a number within [least, most], which may be written as a fraction such as 2/3.
func (n Node) Float(least, most float64) float64 {
	text := n.Text()
	numerator, denominator, isFraction := strings.Cut(text, "/")
	value, err := Number(numerator)
	if isFraction {
		divisor, _ := Number(denominator)
		value /= divisor
	}
	if err != nil || !(value >= least && value <= most) {
		n.Failf("%s cannot be %s; use a number from %v to %v", n.label, diag.Quote(text), least, most)
		return least
	}
	return value
}

// Bool returns true or false, which may be written as yes or no.
func (n Node) Bool() bool {
	words := []string{"false", "true", "no", "yes"}
	word := words[n.Choice("value", words)]
	return word == "true" || word == "yes"
}

// Seed returns a seed for random numbers. An absent one is 1.
func (n Node) Seed() uint64 {
	if !n.Present() {
		return 1
	}
	seed, err := strconv.ParseUint(Plain(n.Text()), 10, 64)
	if err != nil {
		n.Failf("the seed cannot be %s; use a whole number from 0 up", diag.Quote(n.Text()))
	}
	return seed
}

// Choice returns the index of the scalar among the choices, which are each a kind of thing such as "output".
func (n Node) Choice(kind string, choices []string) int {
	i, err := diag.Choose(kind, n.Text(), choices)
	n.Check(err)
	return i
}

// Items returns the entries of a list, which messages call by the label. An absent list is empty.
func (n Node) Items(label string) []Node {
	if !n.expect(yaml.SequenceNode, "a list, such as [a, b]") {
		return nil
	}
	items := make([]Node, len(n.yaml.Content))
	for i, item := range n.yaml.Content {
		items[i] = n.child(item, label)
	}
	return items
}

// OneOrMore returns the entries of a list or, for any other value, the node itself.
func (n Node) OneOrMore(label string) []Node {
	if n.IsList() {
		return n.Items(label)
	}
	return []Node{n}
}

// Count records a fault unless the node's number of entries, count, is within [1, most].
func (n Node) Count(count, most int) {
	switch {
	case count == 0:
		n.Failf("%s is empty; give at least one entry", n.label)
	case count > most:
		n.Failf("%s has %d entries; the limit is %d", n.label, count, most)
	}
}

// Names returns the names that the nodes hold, and records a fault if two are the same.
func Names(nodes []Node) []string {
	names := make([]string, len(nodes))
	lines := make(map[string]int, len(nodes))
	for i, node := range nodes {
		if node.Err() != nil {
			break
		}
		names[i] = node.Name()
		if line, taken := lines[names[i]]; taken {
			node.Failf("%s is already used on line %d; remove or rename one of them", diag.Quote(names[i]), line)
		}
		lines[names[i]] = node.Position().Line
	}
	return names
}

// CheckVersion records a fault if the map has a format_version above the newest that can be read.
func (n Node) CheckVersion(newest int) {
	if version := n.Find("format_version"); version.Present() && version.Int(1, math.MaxInt32) > newest {
		version.Failf("the file has a newer format than version %d; upgrade ashinami", newest)
	}
}

// Find returns the value of a key in a map, which may be absent.
func (n Node) Find(key string) Node {
	for _, entry := range n.Entries() {
		if strings.EqualFold(entry.Name, key) {
			return entry.Value
		}
	}
	return n.Absent()
}
