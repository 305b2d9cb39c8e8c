package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/ashinami/internal/tooltest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ashinami": func() { os.Exit(Main()) }})
}

// TestScripts runs the command as users do. Each script starts beside a copy of the examples, and of
// files that a release wrote.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Values["t"] = env.T()
			return errors.Join(os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../../examples")),
				os.CopyFS(filepath.Join(env.WorkDir, "released"), os.DirFS("testdata/released")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "need": need},
	})
}

// status runs a program and checks its exit status: status 2 ashinami design.
func status(script *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, failed := errors.AsType[*exec.ExitError](script.Exec(args[1], args[2:]...)); failed {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// need skips the rest of a script unless the programs are installed.
func need(script *testscript.TestScript, _ bool, programs []string) {
	if tooltest.TooSlow(programs...) {
		script.Value("t").(testscript.T).Skip("the rest takes too long for -short")
	}
	if err := tooltest.Missing(programs...); err != nil {
		if tooltest.Required() {
			script.Fatalf("%v", err)
		}
		tooltest.Announce("TestScripts/"+script.Name(), err)
		script.Value("t").(testscript.T).Skip(err)
	}
}
