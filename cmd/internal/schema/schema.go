// Package schema describes the YAML files as JSON Schemas, for editors. They give the tidy spelling of each form; the
// readers accept more, and check what a schema cannot.
package schema

import (
	"encoding/json"
	"maps"
	"slices"
)

var kinds = map[string]func() node{"gaits": gaitSpec, "network": networkFile, "experiment": experimentFile, "study": studyFile, "board": boardFile}

// Kinds lists the kinds of file.
func Kinds() []string { return slices.Sorted(maps.Keys(kinds)) }

// For returns the schema of one of them.
func For(kind string) []byte {
	root := kinds[kind]().with("$schema", "http://json-schema.org/draft-07/schema#").with("title", "ashinami "+kind)
	text, _ := json.MarshalIndent(root, "", "  ") // it holds only maps, lists, text and finite numbers
	return append(text, '\n')
}

// node is a schema.
type node map[string]any

// keys holds the schema of each key of a map.
type keys map[string]node

func (n node) with(keyword string, value any) node {
	n = maps.Clone(n)
	n[keyword] = value
	return n
}

func (n node) means(description string) node { return n.with("description", description) }

func typed(types ...string) node { return node{"type": types} }

func object(properties keys, required ...string) node {
	return node{"type": "object", "properties": properties, "additionalProperties": false, "required": append([]string{}, required...)}
}

func mapOf(value node) node { return node{"type": "object", "additionalProperties": value} }

func listOf(item node) node { return node{"type": "array", "items": item} }

func anyOf(forms ...node) node { return node{"anyOf": forms} }

func oneOrMore(item node) node { return anyOf(item, listOf(item)) }

func choice(words ...string) node { return node{"enum": words} }

func whole(least, most int) node { return node{"type": "integer", "minimum": least, "maximum": most} }

func number(least, most float64) node {
	return node{"type": "number", "minimum": least, "maximum": most}
}

// fraction is a number that may be written as 2/3.
func fraction(least, most float64) node {
	return anyOf(number(least, most), node{"type": "string", "pattern": `^-?[\d.]+ */ *[\d.]+$`})
}

func name() node { return typed("string", "number") }

func step() node {
	return typed("string", "integer", "array").means("A value for each neuron, as +-+, 101 or (+1, -1, +1).")
}

func seed() node {
	return node{"type": "integer", "minimum": 0}.means("Seeds the random numbers. The default is 1.")
}

func fileName() node { return name().means("The default is the file's name.") }
