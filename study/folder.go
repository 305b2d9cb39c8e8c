package study

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/internal/parallel"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/internal/tidy"
)

// The study, as it is kept beside its shards.
const (
	studyFile      = "study.yaml"
	experimentFile = "experiment.yaml"
)

// Folder is the shards of a study on disk. Several processes may use one at once.
type Folder struct {
	*Study
	Dir         string
	fingerprint string
	revised     bool
}

// ErrOtherStudy reports a folder that was begun by a different study.
var ErrOtherStudy = errors.New("it holds the shards of another study")

// Open returns the study's folder, and keeps a copy of the study there. If another study has shards in it, Open fails
// with ErrOtherStudy or, if restart is set, removes them.
func (s *Study) Open(dir string, restart bool) (*Folder, error) {
	files := s.copies()
	identify := func(files map[string][]byte) string {
		return fmt.Sprintf("%x", sha256.Sum256(bytes.Join([][]byte{files[studyFile], files[experimentFile]}, nil)))
	}
	f := &Folder{s, dir, identify(files), s.Kind.revised()}
	kept := map[string][]byte{}
	for _, name := range []string{studyFile, experimentFile} {
		kept[name], _ = os.ReadFile(filepath.Join(dir, name)) // if it cannot be read, it is written below
	}
	if identify(kept) == f.fingerprint && outdir.Settled(dir) {
		return f, nil
	}
	for shard := 0; shard < MaxShards && identify(kept) != f.fingerprint; shard++ {
		if _, err := f.read(shard, io.Discard); err != Foreign {
			continue
		} else if !restart {
			return nil, fmt.Errorf("%s: %w", dir, ErrOtherStudy)
		} else if err := os.Remove(f.path(shard)); err != nil {
			return nil, err
		}
	}
	return f, outdir.Write(context.Background(), dir, outdir.None, files) // it waits only for a write as short as its own
}

// Discard removes a study's shards, logs and copy from a folder, and then the folder if that leaves it empty. It
// reports whether there were shards.
func Discard(ctx context.Context, dir string) (found bool, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return false, nil
	}
	f, err := outdir.Lock(ctx, dir, outdir.Writing, nil)
	if err != nil {
		return false, err
	}
	defer os.Remove(dir)
	defer f.Unlock()
	if !f.Recorded(studyFile) {
		return false, nil
	}
	outdir.Clean(dir)
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if shardOrLog.MatchString(entry.Name()) {
			found = true
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	if err == nil { // the copy goes last, as it marks the folder as a study's
		_, err = f.Write(outdir.None)
	}
	return found, err
}

var shardOrLog = regexp.MustCompile(`^(shard\d{3}\.zip|(task|merge)-[\d_]+\.log)$`)

// File is the path of the copy of the study.
func (f *Folder) File() string { return filepath.Join(f.Dir, studyFile) }

// Run computes shards on all cores, and writes each as soon as it is done. Progress may be nil.
func (f *Folder) Run(ctx context.Context, shards []int, progress func(share float64)) error {
	return parallel.Each(ctx, len(shards), progress, func(job int) error { return f.compute(ctx, shards[job]) })
}

// Faults lists the shards that have yet to be computed, by what is wrong with them.
type Faults map[Fault][]int

// Shards lists them all, in order.
func (f Faults) Shards() []int {
	return slices.Sorted(slices.Values(slices.Concat(f[Missing], f[Damaged], f[Foreign], f[Outdated])))
}

func (f Faults) Error() string {
	var parts []string
	for _, fault := range []Fault{Missing, Damaged, Foreign, Outdated} {
		if shards := f[fault]; len(shards) == 1 {
			parts = append(parts, fmt.Sprintf("shard %d is %s", shards[0], string(fault)))
		} else if len(shards) > 1 {
			parts = append(parts, fmt.Sprintf("shards %s are %s", prose.Ranges(shards), string(fault)))
		}
	}
	return prose.List(parts)
}

// Merge reads every shard, and returns their result. If some cannot be used, the error is Faults.
func (f *Folder) Merge(ctx context.Context) (*Result, error) {
	result, faults := f.Kind.empty(), Faults{}
	for shard := range f.Shards {
		part, err := f.read(shard, io.Discard)
		if fault, ok := errors.AsType[Fault](err); ok {
			faults[fault] = append(faults[fault], shard)
			continue
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		result.merge(part)
	}
	if len(faults) > 0 {
		return nil, faults
	}
	outdir.Clean(f.Dir)
	return result, nil
}

// WriteTable streams the CSV that Kind.Table describes.
func (f *Folder) WriteTable(ctx context.Context, w io.Writer) error {
	_, columns := f.Kind.Table()
	_, err := w.Write(tidy.Header(columns...))
	for shard := 0; shard < f.Shards && err == nil; shard++ {
		_, err = f.read(shard, w)
		err = cmp.Or(err, ctx.Err())
	}
	return err
}
