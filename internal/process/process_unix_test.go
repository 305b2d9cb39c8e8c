//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestRunReturnsTheExitStatus(t *testing.T) {
	err := Run(exec.CommandContext(t.Context(), "sh", "-c", "exit 3"))
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 3 {
		t.Errorf("got %v", err)
	}
}

// The child holds a pipe open for as long as it lives.
func TestAChildEndsWithItsCommand(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "sleep 30 & echo started")
	cmd.Stdout = w
	if err := errors.Join(Run(cmd), w.Close(), r.SetReadDeadline(time.Now().Add(10*time.Second))); err != nil {
		t.Fatal(err)
	}
	output, err := io.ReadAll(r)
	if err != nil || string(output) != "started\n" {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestMemoryAllowedFollowsALimit(t *testing.T) {
	var original unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &original); err != nil {
		t.Fatal(err)
	}
	const limit = 1 << 46 // too high to hinder the test itself
	if MemoryAllowed() < limit {
		t.Skip("there is a limit already")
	}
	lowered := original
	lowered.Cur = limit
	if err := unix.Setrlimit(unix.RLIMIT_DATA, &lowered); err != nil {
		t.Skip(err)
	}
	defer unix.Setrlimit(unix.RLIMIT_DATA, &original)
	if got := MemoryAllowed(); got < limit/2 || got >= limit {
		t.Errorf("a limit of %d bytes allows %d", int64(limit), got)
	}
}
