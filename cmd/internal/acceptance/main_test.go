//go:build linux

package acceptance

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "example.com/ashinami/cmd/internal/cli" // so that go test knows when a cached result is stale
	"example.com/ashinami/examples"
)

var checkout = must(filepath.Abs("../../.."))

// TestMain puts a real build on the PATH: one with the race detector could not run under a cap on memory.
func TestMain(m *testing.M) {
	bin := must(os.MkdirTemp("", "ashinami-bin-"))
	defer os.RemoveAll(bin)
	if printed, err := exec.Command("go", "build", "-o", bin, checkout+"/cmd/ashinami").CombinedOutput(); err != nil {
		panic(string(printed))
	}
	os.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	m.Run()
}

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
func await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond + time.Since(start)/20) {
		if time.Since(start) > 2*time.Minute {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// contents returns the text of every file under a folder, by its path from there.
func contents(dir string) map[string]string {
	files := map[string]string{}
	fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return nil
	})
	return files
}

// desk is a user's folder, away from the checkout.
type desk struct {
	testing.TB
	dir string
}

func newDesk(t testing.TB) desk { return desk{t, t.TempDir()} }

func (d desk) withExamples() desk {
	if err := os.CopyFS(d.path("examples"), examples.Files); err != nil {
		d.Fatal(err)
	}
	return d
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) write(name, text string) { writeFile(d, d.path(name), text) }

func (d desk) read(name string) string { return string(must(os.ReadFile(d.path(name)))) }

func (d desk) shell(script string) *exec.Cmd {
	cmd := exec.Command("bash", "-e", "-o", "pipefail", "-c", script)
	cmd.Dir = d.dir
	return cmd
}

// run returns all that a script printed, which must end with the status and hold each of the phrases.
func (d desk) run(status int, script string, phrases ...string) string {
	d.Helper()
	cmd := d.shell(script)
	printed, _ := cmd.CombinedOutput()
	d.expect(cmd, string(printed), status, phrases...)
	return string(printed)
}

// expect checks a command that has ended. In a phrase, any space stands for any other.
func (d desk) expect(cmd *exec.Cmd, printed string, status int, phrases ...string) {
	d.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	fault := ""
	if got := cmd.ProcessState.ExitCode(); got != status {
		fault = fmt.Sprintf("the exit status is %d, want %d\n", got, status)
	}
	for _, phrase := range phrases {
		if !strings.Contains(squeeze(printed), squeeze(phrase)) {
			fault += fmt.Sprintf("it did not print %q\n", phrase)
		}
	}
	if fault != "" {
		d.Fatalf("%s\n%s%.4000s", cmd.Args[len(cmd.Args)-1], fault, printed)
	}
}
