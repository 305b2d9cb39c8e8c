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

// Manifest is the file that records a checksum for each file written, in the format of sha256sum.
const Manifest = ".ashinami.sha256"

// manifest maps file names to checksums.
type manifest map[string]string

func readManifest(dir string) (manifest, error) {
	data, err := os.ReadFile(filepath.Join(dir, Manifest))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s cannot be used as a folder: %w", dir, errors.Unwrap(err))
	}
	sums := manifest{}
	for line := range strings.Lines(string(data)) {
		sum, name, found := strings.Cut(strings.TrimSpace(line), "  ")
		if found && name == filepath.Base(name) {
			sums[name] = sum
		}
	}
	return sums, nil
}

func (m manifest) file() (text []byte) {
	for _, name := range slices.Sorted(maps.Keys(m)) {
		text = fmt.Appendf(text, "%s  %s\n", m[name], name)
	}
	return text
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), nil
}

// Recorded reports whether a file is part of the folder's result.
func (f *Folder) Recorded(name string) bool { return f.recorded[name] != "" }

// Edited reports whether such a file is no longer as it was written.
func (f *Folder) Edited(name string) bool {
	sum, _ := checksum(f.path(name))
	return f.Recorded(name) && sum != f.recorded[name]
}

// Intact reports whether a file is part of its folder's result, and is as it was written.
func Intact(path string) bool {
	recorded, _ := readManifest(filepath.Dir(path))
	sum, err := checksum(path)
	return err == nil && sum == recorded[filepath.Base(path)]
}

// Recorded reports whether a file is one of its folder's result, edited or not.
func Recorded(path string) bool {
	recorded, _ := readManifest(filepath.Dir(path))
	return recorded[filepath.Base(path)] != ""
}
