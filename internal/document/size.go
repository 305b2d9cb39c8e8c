package document

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Limits on an input file. They are checked before it is parsed, which takes far more memory than its text.
const (
	MaxBytes      = 16 << 20
	MaxValues     = 500_000 // in YAML
	MaxJSONValues = 2_000_000
	MaxCells      = 4_000_000 // in a table
	MaxRows       = 1_000_000
	MaxName       = 250 // characters
)

var errTooManyBytes = fmt.Errorf("the file is over the limit of %d MiB; check that it is the right one", MaxBytes>>20)

// CheckSize returns an error if YAML or JSON is too large to be read. It counts values by the marks between them.
func CheckSize(text string) error {
	marks := 0
	for _, mark := range []string{",", "\n", "[", "{", "- ", ": "} {
		marks += strings.Count(text, mark)
	}
	switch {
	case len(text) > MaxBytes:
		return errTooManyBytes
	case marks > MaxJSONValues || marks > MaxValues && !isJSON(text):
		return fmt.Errorf("the file has about %d values, and the limit is %d, or %d in strict JSON; split it or, for a network, list only the weights that are not 0", marks, MaxValues, MaxJSONValues)
	}
	return nil
}

// expanded returns a tree's bytes with each alias written out and 32 more for each value, up to tooLarge. No file
// within the limits reaches that without aliases.
func expanded(node *yaml.Node, anchors map[*yaml.Node]int) (size int) {
	if node.Kind == yaml.AliasNode {
		return anchors[node.Alias]
	}
	if node.Anchor != "" {
		anchors[node] = tooLarge // for an alias within it
		defer func() { anchors[node] = size }()
	}
	size = len(node.Value) + 32
	for _, child := range node.Content {
		size = min(size+expanded(child, anchors), tooLarge)
	}
	return size
}

const tooLarge = 3 * MaxBytes
