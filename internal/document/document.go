// Package document reads YAML and JSON files as trees of positioned text.
//
// Scalars keep their spelling, so an unquoted 010101 is six characters and not a number. A document remembers its
// first fault and its accessors return zero values after one, so a reader checks Err once, at the end.
package document

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/tabindent"

	"example.com/ashinami/diag"
)

// Load reads the file at path and hands it to parse.
func Load[T any](path string, parse func(path string, data []byte) (T, error)) (T, error) {
	var none T
	file, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return none, err
	}
	if len(data) > MaxBytes {
		return none, diag.Position{File: path}.Errorf("%v", errTooManyBytes)
	}
	return parse(path, data)
}

type document struct {
	file  string
	lines func() []string
	err   error
	// A cache of the line that source last read, as a whole document may be on one line.
	line  int
	runes []rune
}

// source returns the rest of a line from a column, less any space before it.
func (d *document) source(line, column int) []rune {
	if d.line != line {
		d.line = line
		d.runes = []rune(d.lines()[line-1])
	}
	rest := d.runes[min(column-1, len(d.runes)):]
	if start := slices.IndexFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) }); start >= 0 {
		return rest[start:]
	}
	return rest
}

// loneMinus matches a sign in a list such as [+, -]. YAML forbids it, but allows a typographic minus.
var loneMinus = regexp.MustCompile(`([\[,] *)-( *[,\]])`)

// version12 matches a directive that the YAML library refuses. Scalars keep their spelling here, so the versions agree.
var version12 = regexp.MustCompile(`(?m)^(%YAML[ \t]+1\.)2`)

func loadYAML(text string) (trees []yaml.Node, err error) {
	if strings.Contains(text, "%YAML") {
		text = version12.ReplaceAllString(text, "${1}1")
	}
	err = yaml.Load([]byte(text), &trees, yaml.WithAllDocuments(), yaml.WithPlugin(tabindent.New()))
	if err != nil && loneMinus.MatchString(text) {
		for range 2 { // in [-, -] the matches overlap at the comma, so one pass takes only every other
			text = loneMinus.ReplaceAllString(text, "$1−$2")
		}
		return loadYAML(text)
	}
	return trees, err
}

// Parse returns the root of a YAML or JSON document. The file name is for messages.
func Parse(file string, data []byte) Node {
	text, err := Text(file, data)
	lines := sync.OnceValue(func() []string { return strings.Split(text, "\n") })
	root := Node{doc: &document{file: file, lines: lines, err: err}, label: "the file"}
	root.Check(CheckSize(text))
	if root.Err() != nil {
		return root
	}
	if isJSON(text) {
		parser := jsonParser{text: text, line: 1, column: 1}
		root.yaml = parser.value()
		return root
	}
	trees, err := loadYAML(text)
	trees = slices.DeleteFunc(trees, func(tree yaml.Node) bool {
		return len(tree.Content) == 0 || !root.child(tree.Content[0], "").Present()
	})
	var syntax *yaml.LoadError
	switch {
	case errors.As(err, &syntax):
		root.doc.err = syntaxError(file, lines(), syntax)
	case err != nil:
		root.Check(err)
	case len(trees) == 0:
		root.Failf("the file is empty; start from one of the examples")
	case len(trees) > 1:
		root.child(trees[1].Content[0], "").Failf("a second document starts here; remove the --- above it, or give it a file of its own")
	case expandedSize(&trees[0], map[*yaml.Node]int{}) == tooLarge:
		root.Failf("with its aliases written out, the file is over the limit of %d MiB or %d values; repeat less", MaxBytes>>20, MaxValues)
	default:
		root.yaml = trees[0].Content[0]
	}
	return root
}

func syntaxError(file string, lines []string, err *yaml.LoadError) error {
	at := diag.Position{File: file, Line: err.Mark.Line, Column: err.Mark.Column}
	if err.Stage == yaml.ReaderStage {
		return at.Errorf("%s; save the file as UTF-8 text", err.Message)
	}
	remedy := "check the indentation, brackets and quotes"
	if at.Line > 0 && at.Line <= len(lines) && strings.TrimSpace(lines[at.Line-1]) != "" {
		remedy += " at or just above " + diag.Quote(strings.TrimSpace(lines[at.Line-1]))
	}
	if start := err.ContextMark.Line; start != 0 && start != at.Line {
		return at.Errorf("%s %s that starts on line %d; %s", err.Message, err.ContextMsg, start, remedy)
	}
	return at.Errorf("%s; %s", err.Message, remedy)
}

// Stem returns a path's last element less its extension, as the name for what the file holds.
func Stem(path string) string {
	base := filepath.Base(path)
	return cmp.Or(oneLine(strings.TrimSuffix(base, filepath.Ext(base))), "unnamed")
}
