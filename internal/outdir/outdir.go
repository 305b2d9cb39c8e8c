// Package outdir writes results into a user's folder without putting their own files at risk.
package outdir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files maps plain file names to their contents. A pattern with nil contents marks files that are out of date: each
// is removed if it is as it was written, and is not being written again.
type Files map[string][]byte

// Names lists the files that have contents, in order.
func (f Files) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return f[name] == nil })
}

// Stream is a file that is written as it is made, so it may be of any size.
type Stream struct {
	Name  string
	Write func(io.Writer) error
}

// Write puts the files into dir. It replaces only files that it wrote and that have not been edited since, and
// replaces none until all are written in full.
func Write(dir string, files Files, streams ...Stream) error {
	recorded, err := readManifest(dir)
	if err != nil {
		return err
	}
	for _, name := range files.Names() {
		streams = append(streams, Bytes(name, files[name]))
	}
	stage, err := newStage(dir)
	if err != nil {
		return err
	}
	defer stage.remove()
	var changed []string
	written := manifest{}
	for _, s := range streams {
		if written[s.Name], err = stage.write(s); err != nil {
			return err
		}
		path := filepath.Join(dir, s.Name)
		switch old, err := checksum(path); {
		case old == written[s.Name]:
		case errors.Is(err, fs.ErrNotExist) || err == nil && old == recorded[s.Name]:
			changed = append(changed, s.Name)
		case err != nil:
			return err
		case recorded[s.Name] == "":
			return fmt.Errorf("%s is not a file that ashinami wrote, so nothing was changed; move it, or choose another folder", path)
		default:
			return fmt.Errorf("%s was edited after ashinami wrote it, so nothing was changed; move or delete it, or choose another folder", path)
		}
	}
	var outdated []string
	for name, sum := range recorded {
		if written[name] == "" && files.outdates(name) {
			if now, _ := checksum(filepath.Join(dir, name)); now == sum {
				outdated = append(outdated, name)
				delete(recorded, name)
			}
		}
	}
	maps.Copy(recorded, written)
	if _, err := stage.write(Bytes(Manifest, recorded.file())); err != nil {
		return err
	}
	if err := stage.commit(append(changed, Manifest)...); err != nil {
		return err
	}
	for _, name := range outdated {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func (f Files) outdates(name string) bool {
	for pattern, contents := range f {
		if matches, _ := filepath.Match(pattern, name); matches && contents == nil {
			return true
		}
	}
	return false
}

// Bytes returns a stream of data that is in memory.
func Bytes(name string, data []byte) Stream {
	return Stream{name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}
