// Package outdir keeps one consistent result in a user's folder, without putting their own files at risk.
//
// It works as a redo log. New files are written in full into a staging folder, with their manifest, and renaming that
// folder commits them. Only then are the old files removed and the new ones moved up. If a kill cuts that short,
// whoever next locks the folder finishes it.
package outdir

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The hidden folders within a folder of results.
const (
	hiddenPrefix = ".ashinami-"
	stageDir     = hiddenPrefix + "stage"
	commitDir    = hiddenPrefix + "commit"
)

// Files maps plain file names to their contents.
type Files map[string][]byte

// Streams returns a stream for each file, in order of name.
func (f Files) Streams() (streams []Stream) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		streams = append(streams, Bytes(name, f[name]))
	}
	return streams
}

// Stream is a file that is written as it is made, so it may be of any size.
type Stream struct {
	Name  string
	Write func(io.Writer) error
}

// Bytes returns a stream of data that is in memory.
func Bytes(name string, data []byte) Stream {
	return Stream{name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// Leftovers is what became of the files of an earlier result that the new one does not have.
type Leftovers struct {
	Removed []string
	// Edited were kept, and are the user's own from now on.
	Edited []string
}

// All keeps every file, and None none.
func All(string) bool  { return true }
func None(string) bool { return false }

// Write replaces the folder's result by the streams, and by those of its files that keep accepts. It changes nothing
// if any file that it did not write, or that was edited since, is in the way. The lock must be exclusive.
func (f *Folder) Write(keep func(name string) bool, streams ...Stream) (Leftovers, error) {
	stage := f.path(stageDir)
	if err := os.Mkdir(stage, 0o777); err != nil {
		return Leftovers{}, fmt.Errorf("cannot write to %s: %w", f.Dir, errors.Unwrap(err))
	}
	defer os.RemoveAll(stage)
	next := maps.Clone(f.recorded)
	maps.DeleteFunc(next, func(name, _ string) bool { return !keep(name) })
	for _, s := range streams {
		path := f.path(s.Name)
		sum, err := writeFile(filepath.Join(stage, s.Name), path, s)
		if err != nil {
			return Leftovers{}, err
		}
		old, err := checksum(path)
		switch {
		case old == sum && keep(s.Name): // if it is the user's, it stays theirs
			continue
		case old == sum || errors.Is(err, fs.ErrNotExist) || err == nil && old == f.recorded[s.Name]:
			next[s.Name] = sum
		case err != nil:
			return Leftovers{}, err
		case f.recorded[s.Name] == "":
			return Leftovers{}, fmt.Errorf("%s is not a file that ashinami wrote, so nothing was changed; move it, or choose another folder", path)
		default:
			return Leftovers{}, fmt.Errorf("%s was edited after ashinami wrote it, so nothing was changed; move or delete it, or choose another folder", path)
		}
	}
	checksums := Bytes(Manifest, next.file())
	if _, err := writeFile(filepath.Join(stage, Manifest), f.path(Manifest), checksums); err != nil {
		return Leftovers{}, err
	}
	if err := os.Rename(stage, f.path(commitDir)); err != nil {
		return Leftovers{}, err
	}
	return f.finishCommit()
}

// writeFile returns the checksum of what it wrote. Its errors name the file by its final path.
func writeFile(path, final string, stream Stream) (string, error) {
	sum := sha256.New()
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join(stream.Write(io.MultiWriter(file, sum)), file.Close())
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok && fault.Path == path {
		err = fmt.Errorf("cannot write %s, so nothing was changed: %w", final, fault.Err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

// finishCommit takes the folder from its manifest to the committed one. It can be cut short and run again at any point.
// Every old file goes before any new one comes, so the two results are never mixed.
func (f *Folder) finishCommit() (left Leftovers, err error) {
	commit := f.path(commitDir)
	committed := filepath.Join(commit, Manifest)
	if _, err := os.Stat(committed); err != nil { // the manifest moves last
		return left, os.RemoveAll(commit)
	}
	next, err := readManifest(commit)
	if err != nil {
		return left, err
	}
	for _, name := range slices.Sorted(maps.Keys(f.recorded)) {
		if next[name] == f.recorded[name] {
			continue
		}
		sum, err := checksum(f.path(name))
		if sum == f.recorded[name] {
			if err := os.Remove(f.path(name)); err != nil {
				return left, err
			}
		}
		switch {
		case next[name] != "" || errors.Is(err, fs.ErrNotExist): // replaced, or already gone
		case sum == f.recorded[name]:
			left.Removed = append(left.Removed, name)
		default:
			left.Edited = append(left.Edited, name)
		}
	}
	for name := range next {
		if _, err := os.Lstat(f.path(name)); err == nil { // it is the same, or a user's since the commit
			continue
		}
		err := os.Rename(filepath.Join(commit, name), f.path(name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return left, err
		}
	}
	if err := os.Rename(committed, f.path(Manifest)); err != nil {
		return left, err
	}
	if len(next) == 0 {
		os.Remove(f.path(Manifest)) // if this fails, an empty manifest does no harm
	}
	f.recorded = next
	return left, os.RemoveAll(commit)
}

// removeEmptyManifest lets a folder that holds no result be empty.
func (f *Folder) removeEmptyManifest() {
	if info, err := os.Stat(f.path(Manifest)); err == nil && info.Size() == 0 {
		os.Remove(f.path(Manifest)) // if it stays, it says nothing
	}
}

// repair finishes a commit that was cut short, and removes whatever was never committed.
func (f *Folder) repair() error {
	if _, err := f.finishCommit(); err != nil {
		return err
	}
	f.removeEmptyManifest()
	entries, err := os.ReadDir(f.Dir)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), hiddenPrefix) {
			err = errors.Join(err, os.RemoveAll(f.path(entry.Name())))
		}
	}
	return err
}

// Settled reports whether no writer is at work in a folder, and none was killed there.
func Settled(dir string) bool {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has nothing to repair
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return entry.Name() == lockFile || strings.HasPrefix(entry.Name(), hiddenPrefix)
	})
}
