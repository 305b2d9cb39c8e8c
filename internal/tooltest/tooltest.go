// Package tooltest lets tests depend on outside programs.
package tooltest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing returns an error for the first of the programs that is not installed.
func Missing(programs ...string) error {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not installed; scripts/test installs it", program)
		}
	}
	return nil
}

// Required reports whether a missing program is a failure, as it is under scripts/test.
func Required() bool { return os.Getenv("ASHINAMI_REQUIRE_TOOLS") != "" }

// Announce names a skipped test on the terminal: without -v, go test hides all that a passing package prints.
func Announce(test string, reason error) {
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		fmt.Fprintf(terminal, "skipped %s: %v\n", test, reason)
		terminal.Close()
	}
}

// Cases returns the files that match a pattern within the folder named by ASHINAMI_CASES, which holds other tools'
// answers. Without that folder it skips the test.
func Cases(t testing.TB, pattern string) []string {
	t.Helper()
	dir := os.Getenv("ASHINAMI_CASES")
	if dir == "" {
		t.Skip("ASHINAMI_CASES names no folder of outside cases")
	}
	files, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no %s in %s: %v", pattern, dir, err)
	}
	return files
}

// Need skips the test, or fails it if tools are required, unless the programs are installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	if err := Missing(programs...); err != nil {
		if Required() {
			t.Fatal(err)
		}
		Announce(t.Name(), err)
		t.Skip(err)
	}
}
