package outdir

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const partialPrefix = ".ashinami.partial-"

// Replace writes one file whole or not at all, in a folder that holds none of the user's. Several processes may write
// there at once, if they would write the same to any one name.
func Replace(dir string, stream Stream) error {
	partial := filepath.Join(dir, partialPrefix+rand.Text())
	final := filepath.Join(dir, stream.Name)
	defer os.Remove(partial)
	if _, err := writeFile(partial, final, stream); err != nil {
		return err
	}
	err := os.Rename(partial, final)
	_, statErr := os.Stat(final)
	if errors.Is(err, fs.ErrNotExist) && statErr == nil {
		return nil // another process wrote the file, and its Clean removed our partial one
	}
	return err
}

// Clean removes what Replace has half written. Call it once every file is there.
func Clean(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), partialPrefix) {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
