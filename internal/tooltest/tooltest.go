// Package tooltest lets tests depend on outside programs.
package tooltest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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

// slow lists the programs that take seconds for even a small job.
var slow = []string{"verilator", "yosys", "nextpnr-ice40", "chromium", "git", "qemu-aarch64", "slurmctld"}

// TooSlow reports whether -short rules out any of the programs.
func TooSlow(programs ...string) bool {
	return testing.Short() && slices.ContainsFunc(programs, func(program string) bool { return slices.Contains(slow, program) })
}

// Long skips the test under -short.
func Long(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
}

// Need skips the test, or fails it if tools are required, unless the programs are installed. Under -short it skips a
// test that needs a slow one.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	if TooSlow(programs...) {
		Long(t)
	}
	NeedEvenIfShort(t, programs...)
}

// NeedEvenIfShort is Need for a test that is worth its time.
func NeedEvenIfShort(t testing.TB, programs ...string) {
	t.Helper()
	if err := Missing(programs...); err != nil {
		skipFor(t, err)
	}
}

// NeedMuJoCo is Need for the C compiler and MuJoCo's header.
func NeedMuJoCo(t testing.TB) {
	t.Helper()
	Need(t, "cc")
	probe := exec.Command("cc", "-E", "-")
	probe.Stdin = strings.NewReader("#include <mujoco/mujoco.h>\n")
	if probe.Run() != nil {
		skipFor(t, errors.New("MuJoCo is not installed; scripts/test installs it"))
	}
}

func skipFor(t testing.TB, missing error) {
	t.Helper()
	if Required() {
		t.Fatal(missing)
	}
	Announce(t.Name(), missing)
	t.Skip(missing)
}
