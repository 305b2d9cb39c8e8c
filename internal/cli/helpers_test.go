package cli

import (
	"os"
	"os/exec"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// output runs a program that must succeed, and returns all that it printed.
func output(t testing.TB, program string, args ...string) string {
	t.Helper()
	printed, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, printed)
	}
	return string(printed)
}

// await polls until a condition holds, ever less often.
func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond + time.Since(start)/20) {
		if time.Since(start) > 2*time.Minute {
			t.Fatal("gave up waiting for", what)
		}
	}
}
