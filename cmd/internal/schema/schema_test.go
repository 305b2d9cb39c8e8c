package schema

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"example.com/ashinami/board"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/study"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const path = "../../../examples/file.yaml"

func failure[T any](_ T, err error) error { return err }

var readers = map[string]func([]byte) error{
	"gaits": func(data []byte) error {
		spec, err := gait.Parse(path, data)
		if err != nil {
			return err
		}
		return failure(robot.Parse(path, data, spec.Outline()))
	},
	"network":    func(data []byte) error { return failure(network.Parse(path, data)) },
	"experiment": func(data []byte) error { return failure(conditioning.Parse(path, data, conditioning.Options{})) },
	"study":      func(data []byte) error { return failure(study.Parse(path, data)) },
	"board":      func(data []byte) error { return failure(board.Parse(path, data)) },
}

// samples returns the examples, the boards, and files with the forms that those lack.
func samples() [][]byte {
	all := [][]byte{
		[]byte("legs: 4\ngaits: {a: {delays: [0, 1/2, 0.5, 0], duty: 1}}\nlimits: {max_hidden: 1}\nstability: {feet: [[0, 0], [0, 1], [1, 0], [1, 1]], centre_of_mass: [0.5, 0.4]}"),
		[]byte("groups: {g: {p: {trials: 3A+, reinforcement: 0.5, durations: [1, 2]}}}"),
		[]byte("{neurons: [a, b], modes: [{name: m, weights: [{b: -1}, [1, 0]], thresholds: [0, 0]}]}"),
	}
	for _, pattern := range []string{"examples/*.yaml", "examples/*.json", "examples/*/*.yaml", "board/boards/*"} {
		for _, file := range must(filepath.Glob("../../../" + pattern)) {
			all = append(all, must(os.ReadFile(file)))
		}
	}
	return all
}

// eachMap visits every map in a tree.
func eachMap(tree any, visit func(map[string]any)) {
	switch tree := tree.(type) {
	case []any:
		for _, item := range tree {
			eachMap(item, visit)
		}
	case map[string]any:
		visit(tree)
		eachMap(slices.Collect(maps.Values(tree)), visit)
	}
}

func TestSchemasAgreeWithTheReaders(t *testing.T) {
	listing := regexp.MustCompile(`unknown key "qqqqqqqq"; use one of (.*[^.])$`)
	for _, kind := range Kinds() {
		compiler := jsonschema.NewCompiler()
		tree := must(jsonschema.UnmarshalJSON(bytes.NewReader(For(kind))))
		compiler.AddResource("urn:schema", tree)
		schema := must(compiler.Compile("urn:schema"))
		unmatched := map[string]bool{}
		eachMap(tree, func(n map[string]any) {
			if properties, _ := n["properties"].(map[string]any); n["additionalProperties"] == false && properties["alpha"] == nil {
				unmatched[strings.Join(slices.Sorted(maps.Keys(properties)), " ")] = true
			}
		})
		for _, sample := range samples() {
			var value any
			if err := yaml.Unmarshal(sample, &value); err != nil {
				t.Fatal(err)
			}
			read, valid := readers[kind](sample), schema.Validate(value)
			if read == nil != (valid == nil) {
				t.Errorf("as %s, the reader gives %v and the schema %v for\n%s", kind, read, valid, sample)
			}
			// A reader lists the keys that it knows when it meets another, which the schema must refuse too.
			eachMap(value, func(m map[string]any) {
				m["qqqqqqqq"] = 1
				defer delete(m, "qqqqqqqq")
				if err := readers[kind](must(json.Marshal(value))); read == nil && err != nil && listing.MatchString(err.Error()) {
					delete(unmatched, strings.Join(slices.Sorted(strings.SplitSeq(listing.FindStringSubmatch(err.Error())[1], ", ")), " "))
					if schema.Validate(value) == nil {
						t.Errorf("the schema for %s allows an unknown key in %v", kind, m)
					}
				}
			})
		}
		for keys := range unmatched {
			t.Errorf("no reader of %s has just the keys %s", kind, keys)
		}
	}
}
