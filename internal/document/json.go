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

// jsonParser builds the tree of valid JSON. The YAML reader gives the same, but holds every token of a bracket until it
// closes, which takes several times the time and memory for a matrix.
type jsonParser struct {
	text         string // what is left
	line, column int
}

// advance consumes so many bytes, and keeps track of the position.
func (p *jsonParser) advance(bytes int) (taken string) {
	taken, p.text = p.text[:bytes], p.text[bytes:]
	last := strings.LastIndexByte(taken, '\n')
	if last >= 0 {
		p.line += strings.Count(taken, "\n")
		p.column = 1
	}
	p.column += utf8.RuneCountInString(taken[last+1:])
	return taken
}

// value returns the next value, or nil at a closing bracket.
func (p *jsonParser) value() *yaml.Node {
	p.advance(len(p.text) - len(strings.TrimLeft(p.text, " \t\n,:")))
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Line: p.line, Column: p.column}
	switch first := p.text[0]; first {
	case ']', '}':
		p.advance(1)
		return nil
	case '[', '{':
		p.advance(1)
		if first == '[' {
			node.Kind = yaml.SequenceNode
		} else {
			node.Kind = yaml.MappingNode
		}
		for child := p.value(); child != nil; child = p.value() {
			node.Content = append(node.Content, child)
		}
	case '"':
		end := 1
		for ; p.text[end] != '"'; end++ {
			if p.text[end] == '\\' {
				end++
			}
		}
		node.Style = yaml.DoubleQuotedStyle
		json.Unmarshal([]byte(p.advance(end+1)), &node.Value) // it is valid
	default:
		node.Value = p.advance(strings.IndexAny(p.text, " \t\n,]}"))
		if node.Value == "null" {
			node.Tag = "!!null"
		}
	}
	return node
}
