package document

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

func isJSON(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, " \t\n"), "{") && utf8.ValidString(text) && json.Valid([]byte(text))
}

// jsonTree builds the tree of valid JSON. The YAML reader gives the same, but holds every token of a bracket until it
// closes, which takes several times the time and memory for a matrix.
type jsonTree struct {
	text         string // what is left
	line, column int
}

func (t *jsonTree) advance(bytes int) (taken string) {
	taken, t.text = t.text[:bytes], t.text[bytes:]
	last := strings.LastIndexByte(taken, '\n')
	if last >= 0 {
		t.line, t.column = t.line+strings.Count(taken, "\n"), 1
	}
	t.column += utf8.RuneCountInString(taken[last+1:])
	return taken
}

// value returns the next one, or nil at a closing bracket.
func (t *jsonTree) value() *yaml.Node {
	t.advance(len(t.text) - len(strings.TrimLeft(t.text, " \t\n,:")))
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Line: t.line, Column: t.column}
	switch first := t.text[0]; first {
	case ']', '}':
		t.advance(1)
		return nil
	case '[', '{':
		if t.advance(1); first == '[' {
			node.Kind = yaml.SequenceNode
		} else {
			node.Kind = yaml.MappingNode
		}
		for child := t.value(); child != nil; child = t.value() {
			node.Content = append(node.Content, child)
		}
	case '"':
		end := 1
		for ; t.text[end] != '"'; end++ {
			if t.text[end] == '\\' {
				end++
			}
		}
		node.Style = yaml.DoubleQuotedStyle
		json.Unmarshal([]byte(t.advance(end+1)), &node.Value) // it is valid
	default:
		if node.Value = t.advance(strings.IndexAny(t.text, " \t\n,]}")); node.Value == "null" {
			node.Tag = "!!null"
		}
	}
	return node
}
