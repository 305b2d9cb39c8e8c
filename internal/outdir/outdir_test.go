package outdir

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return nil
	})
	return files
}

// Each step is one call to the system in a commit, so a kill can fall after any of them.
func TestACommitIsFinishedFromAnyPoint(t *testing.T) {
	old := Files{"same": []byte("0"), "changed": []byte("1"), "stale": []byte("2")}
	next := Files{"same": []byte("0"), "changed": []byte("3"), "new": []byte("4")}
	fresh := t.TempDir()
	check(t, Write(t.Context(), fresh, None, next))
	for taken := range 6 {
		dir := t.TempDir()
		remove := func(name string) func() error { return func() error { return os.Remove(filepath.Join(dir, name)) } }
		move := func(name string) func() error {
			return func() error { return os.Rename(filepath.Join(dir, commitDir, name), filepath.Join(dir, name)) }
		}
		check(t, Write(t.Context(), dir, None, old))
		check(t, os.CopyFS(filepath.Join(dir, commitDir), os.DirFS(fresh)))
		check(t, os.CopyFS(filepath.Join(dir, hiddenPrefix+"ABANDONED"), os.DirFS(fresh)))
		steps := []func() error{remove("changed"), remove("stale"), move("changed"), move("new"), move(Manifest)}
		for _, step := range steps[:taken] {
			check(t, step())
		}
		f, err := Lock(t.Context(), dir, Reading, nil)
		check(t, err)
		f.Unlock()
		if got := contents(dir); !maps.Equal(got, contents(fresh)) {
			t.Errorf("after %d steps, the repair leaves %q", taken, got)
		}
	}
}

func TestEditedFilesAreNeverRemoved(t *testing.T) {
	dir := t.TempDir()
	check(t, Write(t.Context(), dir, None, Files{"edited": []byte("0"), "input": []byte("1"), "stale": []byte("2")}))
	check(t, os.WriteFile(filepath.Join(dir, "edited"), []byte("mine"), 0o666))
	check(t, os.WriteFile(filepath.Join(dir, "input"), []byte("mine too"), 0o666))
	f, err := Lock(t.Context(), dir, Writing, nil)
	check(t, err)
	defer f.Unlock()
	// An edited input that a result repeats must not come to count as written.
	left, err := f.Write(func(name string) bool { return name == "input" }, Bytes("input", []byte("mine too")))
	if err != nil || !slices.Equal(left.Removed, []string{"stale"}) || !slices.Equal(left.Edited, []string{"edited"}) {
		t.Errorf("got %+v, %v", left, err)
	}
	_, err = f.Write(None)
	if got := contents(dir); err != nil || got["edited"] != "mine" || got["input"] != "mine too" {
		t.Errorf("got %q, %v", got, err)
	}
}

// A kill can come between committing a result of no files and removing its manifest.
func TestAnEmptyManifestIsClearedAway(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, Manifest), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	f, err := Lock(t.Context(), dir, Writing, nil)
	if err != nil {
		t.Fatal(err)
	}
	f.Unlock()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the folder has %v", left)
	}
}
