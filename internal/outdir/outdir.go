// Package outdir writes results into a user's folder without putting their own files at risk.
package outdir

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Manifest is the file that records a checksum for each file written, in the format of sha256sum.
const Manifest = ".ashinami.sha256"

// Files maps plain file names to their contents. Nil marks a file that is out of date: it is removed if it is as it
// was written.
type Files map[string][]byte

// Names lists the files that have contents, in order.
func (f Files) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return f[name] == nil })
}

// Write puts the files into dir. It replaces only files that it wrote and that have not been edited since, and
// replaces none until all are written in full.
func Write(dir string, files Files) error {
	sums, err := readManifest(dir)
	if err != nil {
		return err
	}
	changed := Files{}
	for _, name := range files.Names() {
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			changed[name] = files[name]
		case err != nil:
			return err
		case bytes.Equal(old, files[name]):
		case sums[name] == "":
			return fmt.Errorf("%s is not a file that ashinami wrote, so nothing was changed; move it, or choose another folder", path)
		case sums[name] != checksum(old):
			return fmt.Errorf("%s was edited after ashinami wrote it, so nothing was changed; move or delete it, or choose another folder", path)
		default:
			changed[name] = files[name]
		}
		sums[name] = checksum(files[name])
	}
	var outdated []string
	for name, contents := range files {
		if contents != nil {
			continue
		}
		if old, err := os.ReadFile(filepath.Join(dir, name)); err == nil && sums[name] == checksum(old) {
			outdated = append(outdated, name)
			delete(sums, name)
		}
	}
	var manifest []byte
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		manifest = fmt.Appendf(manifest, "%s  %s\n", sums[name], name)
	}
	order := append(changed.Names(), Manifest)
	changed[Manifest] = manifest
	if err := replace(dir, order, changed); err != nil {
		return err
	}
	for _, name := range outdated {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func readManifest(dir string) (map[string]string, error) {
	data, err := os.ReadFile(filepath.Join(dir, Manifest))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s cannot be used as a folder: %w", dir, errors.Unwrap(err))
	}
	sums := map[string]string{}
	for line := range strings.Lines(string(data)) {
		if sum, name, found := strings.Cut(strings.TrimSpace(line), "  "); found {
			sums[name] = sum
		}
	}
	return sums, nil
}

// replace writes each file under a temporary name, and then renames them in order.
func replace(dir string, order []string, files Files) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging := filepath.Join(dir, ".ashinami-"+rand.Text())
	if err := os.Mkdir(staging, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	for _, name := range order {
		if err := os.WriteFile(filepath.Join(staging, name), files[name], 0o666); err != nil {
			return fmt.Errorf("cannot write %s, so nothing was changed: %w", filepath.Join(dir, name), errors.Unwrap(err))
		}
	}
	for _, name := range order {
		if err := os.Rename(filepath.Join(staging, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
