package project

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/ashinami/examples"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/report"
	"example.com/ashinami/study"
)

// Result is a set of files, ready for a folder.
type Result struct {
	// Files has their contents by name, less any large table, which is made as it is written.
	Files  map[string][]byte
	tables []outdir.Stream
	// outdates is set for a result that can be added to the one that it was made from. It reports whether a file of
	// that one is then out of date. Source is the name of the file that this was made from.
	outdates func(f *outdir.Folder, source string) func(name string) bool
}

// AddReport adds report.html and, if any formats are given, each figure in those and its data as CSV.
func (r *Result) AddReport(page *report.Report, formats ...string) error {
	files, err := page.Files(formats...)
	if err != nil {
		return err
	}
	if r.Files == nil {
		r.Files = map[string][]byte{}
	}
	maps.Copy(r.Files, files)
	return nil
}

// Destination is a folder to write to.
type Destination struct {
	Dir string
	// Inputs lists the paths of the files that the result was made from, its model first. None of them is removed.
	Inputs []string
	// Waiting, if not nil, is called if another process has to finish with the folder first.
	Waiting func()
}

// Changes is what a write did to a folder. Its lists hold paths.
type Changes struct {
	Written []string
	// Removed and Edited belong to the earlier result. The second were kept, and are the user's own from now on.
	Removed, Edited []string
	// Shards is the folder from which the shards of an earlier study were removed, or "".
	Shards string
}

// Write puts the result in a folder, in place of the one that was there. Hardware or a report that was made from a
// file of that result is added to it instead, and removes only what it outdates.
func (r *Result) Write(ctx context.Context, to Destination) (Changes, error) {
	f, err := outdir.Lock(ctx, to.Dir, outdir.Writing, to.Waiting)
	if err != nil {
		return Changes{}, err
	}
	defer f.Unlock()
	lasts := lasting(f, to.Inputs)
	if r.outdates != nil && len(to.Inputs) > 0 && isOfResult(f, to.Inputs[0]) {
		outdated := r.outdates(f, filepath.Base(to.Inputs[0]))
		return write(f, func(name string) bool { return lasts(name) || !outdated(name) }, r.streams()...)
	}
	changes, err := write(f, lasts, r.streams()...)
	shards := filepath.Join(to.Dir, shardsDir)
	fromShards := slices.ContainsFunc(to.Inputs, func(input string) bool { return sameFile(filepath.Dir(input), shards) })
	if err != nil || fromShards {
		return changes, err
	}
	found, err := study.Discard(context.WithoutCancel(ctx), shards)
	if found && err == nil {
		changes.Shards = shards
	}
	return changes, err
}

func (r *Result) streams() []outdir.Stream {
	return append(outdir.Files(r.Files).Streams(), r.tables...)
}

// write replaces a folder's result by the streams, and by those of its files that keep accepts.
func write(f *outdir.Folder, keep func(name string) bool, streams ...outdir.Stream) (Changes, error) {
	left, err := f.Write(keep, streams...)
	if err != nil {
		return Changes{}, err
	}
	var changes Changes
	for _, s := range streams {
		changes.Written = append(changes.Written, filepath.Join(f.Dir, s.Name))
	}
	for _, name := range left.Removed {
		changes.Removed = append(changes.Removed, filepath.Join(f.Dir, name))
	}
	for _, name := range left.Edited {
		changes.Edited = append(changes.Edited, filepath.Join(f.Dir, name))
	}
	return changes, nil
}

// lasting returns the test for the files that outlast any result in a folder: the examples, which are the user's to
// work from, and the inputs.
func lasting(f *outdir.Folder, inputs []string) func(name string) bool {
	return func(name string) bool {
		isInput := func(input string) bool { return sameFile(input, filepath.Join(f.Dir, name)) }
		return isExample(name) || slices.ContainsFunc(inputs, isInput)
	}
}

func isExample(name string) bool {
	return slices.ContainsFunc(examples.Names(), func(example string) bool { return path.Base(example) == name })
}

// isOfResult reports whether a path leads to a file of a folder's result.
func isOfResult(f *outdir.Folder, path string) bool {
	name := filepath.Base(path)
	return f.Recorded(name) && !isExample(name) && sameFile(path, filepath.Join(f.Dir, name))
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
