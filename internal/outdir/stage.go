package outdir

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const stagePrefix = ".ashinami-"

// stage is a hidden folder in which files are written, before they move up into its parent.
type stage string

func newStage(dir string) (stage, error) {
	path := filepath.Join(dir, stagePrefix+rand.Text())
	if err := os.MkdirAll(path, 0o777); err != nil {
		return "", fmt.Errorf("cannot write to %s: %w", dir, errors.Unwrap(err))
	}
	return stage(path), nil
}

func (s stage) remove() { os.RemoveAll(string(s)) }

func (s stage) final(name string) string { return filepath.Join(filepath.Dir(string(s)), name) }

// write returns the checksum of what it wrote.
func (s stage) write(stream Stream) (string, error) {
	path, sum := filepath.Join(string(s), stream.Name), sha256.New()
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join(stream.Write(io.MultiWriter(file, sum)), file.Close())
	}
	if fault, ok := errors.AsType[*fs.PathError](err); ok && fault.Path == path {
		err = fmt.Errorf("cannot write %s, so nothing was changed: %w", s.final(stream.Name), fault.Err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

func (s stage) commit(names ...string) error {
	for _, name := range names {
		if err := os.Rename(filepath.Join(string(s), name), s.final(name)); err != nil {
			return err
		}
	}
	return nil
}

// Replace writes one file whole or not at all, in a folder that holds none of the user's. Several processes may write
// there at once.
func Replace(dir string, stream Stream) error {
	s, err := newStage(dir)
	if err != nil {
		return err
	}
	defer s.remove()
	if _, err := s.write(stream); err != nil {
		return err
	}
	return s.commit(stream.Name)
}

// Clean removes what a process that was killed left half written.
func Clean(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), stagePrefix) {
			stage(filepath.Join(dir, entry.Name())).remove()
		}
	}
}
