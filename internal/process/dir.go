package process

import (
	"os"
	"path/filepath"
)

// TempDir returns a new temporary folder that holds some files, for an outside program to work in. The caller must
// remove it.
func TempDir(files map[string][]byte) (string, error) {
	dir, err := os.MkdirTemp("", "ashinami-")
	if err != nil {
		return "", err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			os.RemoveAll(dir)
			return "", err
		}
	}
	return dir, nil
}
