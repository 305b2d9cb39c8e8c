// Package study runs families of jobs: a census of networks, a grid over an experiment's parameters, or a circuit's
// accuracy against its size. Work is divided into shards, which any process can compute in any order.
package study

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/ashinami/census"
	"example.com/ashinami/internal/document"
)

// FormatVersion is the version of the study files and shards that this package writes, and the newest that it reads.
const FormatVersion = 1

// MaxShards is the most shards in a study, as clusters commonly cap a job array at this size.
const MaxShards = 1000

// By default a study has at most so many shards, and each has at least some milliseconds of work.
const defaultShards = 100

// Study is a numbered set of points, each measured on its own. Make one with Load or Parse.
type Study struct {
	Name string
	// Kind is a *Census, a *Grid or a *Widths.
	Kind   Kind
	Points uint64
	Shards int
	// Inputs lists the files that the study was read from, its own first.
	Inputs []string
}

// Kind is what a study does at each point.
type Kind interface {
	// Table gives the name and columns of the CSV file that has a row or more for each point. The name may be empty.
	Table() (name string, columns []string)
	// minShardPoints is the fewest points that are worth the cost of a shard.
	minShardPoints() uint64
	// run measures the points from first up to end, and writes their rows.
	run(ctx context.Context, first, end uint64, rows io.Writer) (*Result, error)
	// revised reports whether its results differ from those that revision 1 of the shards has.
	revised() bool
	// empty returns the result of no points.
	empty() *Result
	// write appends its part of a study file, and adds any file that this names.
	write(text *bytes.Buffer, files map[string][]byte)
}

// Result sums up a study, or a shard of one. Only the field for its kind is set.
type Result struct {
	Tally    *census.Tally `json:",omitempty"`
	Trends   *Trends       `json:",omitempty"`
	Circuits []Circuit     `json:",omitempty"`
}

func (r *Result) merge(other *Result) {
	if other.Tally != nil {
		r.Tally.Merge(other.Tally)
	}
	if other.Trends != nil {
		r.Trends.merge(other.Trends)
	}
	r.Circuits = append(r.Circuits, other.Circuits...)
}

// Load reads a study file.
func Load(path string) (*Study, error) { return document.Load(path, Parse) }

// Parse reads the contents of a study file. An experiment that it names is read from a path relative to it. A fault
// in either is a *diag.Error.
func Parse(path string, data []byte) (*Study, error) {
	root := document.Parse(path, data)
	root.CheckVersion(FormatVersion)
	kinds := []string{"census", "grid", "widths"}
	given := slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return !root.Find(kind).Present() })
	if len(given) == 0 && (root.Find("groups").Present() || root.Find("gaits").Present()) {
		root.Failf("this is not a study, which has a census, a grid or widths; see: ashinami examples")
	}
	fields := root.Fields(append(kinds, "format_version", "name", "shards")...)
	if len(given) != 1 {
		root.Failf("a study has exactly one of the keys census, grid and widths; add one, or remove the others")
		return nil, root.Err()
	}
	s := &Study{Name: fields.Name(), Inputs: []string{path}}
	switch node := fields.Required(given[0]); given[0] {
	case "census":
		s.Kind, s.Points = parseCensus(node)
	case "grid":
		s.Kind, s.Points = parseGrid(node)
	default:
		s.Kind, s.Points = parseWidths(node)
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	if space, reads := s.Kind.(interface{ experimentPath() string }); reads {
		s.Inputs = append(s.Inputs, space.experimentPath())
	}
	s.Shards = int(min((s.Points-1)/s.Kind.minShardPoints()+1, defaultShards))
	if shards := fields.Optional("shards"); shards.Present() {
		s.Shards = int(min(uint64(shards.Int(1, MaxShards)), s.Points))
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// Files returns those of the study's results that follow from its merged shards, by name. See also Kind.Table.
func (s *Study) Files(merged *Result) map[string][]byte {
	switch kind := s.Kind.(type) {
	case *Census:
		return kind.Files(s.Name, merged.Tally)
	case *Widths:
		return kind.Files(merged.Circuits)
	}
	return nil
}

// copies returns the study in full, with every default spelled out. The study file is studyFile.
func (s *Study) copies() map[string][]byte {
	text, files := &bytes.Buffer{}, map[string][]byte{}
	fmt.Fprintf(text, "format_version: %d\nname: %q\nshards: %d\n", FormatVersion, s.Name, s.Shards)
	s.Kind.write(text, files)
	files[studyFile] = text.Bytes()
	return files
}

// start returns the first point of a shard.
func (s *Study) start(shard int) uint64 { return s.Points * uint64(shard) / uint64(s.Shards) }

// flow writes a YAML list of quoted texts.
func flow[T any](items []T) string {
	var quoted []string
	for _, item := range items {
		quoted = append(quoted, strconv.Quote(fmt.Sprint(item)))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
