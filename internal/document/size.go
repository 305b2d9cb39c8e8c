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

// CheckSize returns an error if YAML or JSON is too large to be read. It counts values by the separators between them.
func CheckSize(text string) error {
	separators := 0
	for _, separator := range []string{",", "\n", "[", "{", "- ", ": "} {
		separators += strings.Count(text, separator)
	}
	switch {
	case len(text) > MaxBytes:
		return errTooManyBytes
	case separators > MaxJSONValues || separators > MaxValues && !isJSON(text):
		return fmt.Errorf("the file has about %d values, and the limit is %d, or %d in strict JSON; split it or, for a network, list only the weights that are not 0",
			separators, MaxValues, MaxJSONValues)
	}
	return nil
}

const (
	// valueOverhead is the bytes that a value counts for besides its text. MaxValues of them come to about MaxBytes.
	valueOverhead = 32
	// tooLarge is a size that no file within the limits reaches without aliases.
	tooLarge = 3 * MaxBytes
)

// expandedSize returns a tree's bytes with each alias written out, up to tooLarge. It guards against the exponential
// growth of nested aliases, known as "billion laughs".
func expandedSize(node *yaml.Node, anchors map[*yaml.Node]int) (size int) {
	if node.Kind == yaml.AliasNode {
		return anchors[node.Alias]
	}
	if node.Anchor != "" {
		anchors[node] = tooLarge // for an alias within it
		defer func() { anchors[node] = size }()
	}
	size = len(node.Value) + valueOverhead
	for _, child := range node.Content {
		size = min(size+expandedSize(child, anchors), tooLarge)
	}
	return size
}
