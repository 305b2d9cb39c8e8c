//go:build linux

package acceptance

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/shell"
	"example.com/ashinami/internal/tooltest"
)

// keep returns a check that a folder is still as it is now.
func (d desk) keep(dir string) func() {
	before := contents(d.path(dir))
	return func() {
		d.Helper()
		if after := contents(d.path(dir)); !maps.Equal(before, after) {
			d.Errorf("%s was changed: it has %q", dir, slices.Sorted(maps.Keys(after)))
		}
	}
}

// interrupt presses Ctrl-C on a command once it is ready, and checks how it ends.
func (d desk) interrupt(script string, ready func(*exec.Cmd) bool, status int, phrases ...string) {
	d.Helper()
	var printed strings.Builder
	cmd := d.shell(script)
	cmd.Stdout, cmd.Stderr = &printed, &printed
	if err := cmd.Start(); err != nil {
		d.Fatal(err)
	}
	defer cmd.Process.Kill()
	await(d, script, func() bool { return ready(cmd) })
	cmd.Process.Signal(os.Interrupt)
	cmd.Wait()
	d.expect(cmd, printed.String(), status, phrases...)
}

// processStatus returns the fields of /proc/PID/stat from the third on, or nil.
func processStatus(pid string) []string {
	text, _ := os.ReadFile("/proc/" + pid + "/stat")
	_, fields, _ := strings.Cut(string(text), ") ")
	return strings.Fields(fields)
}

func TestAFullDiskChangesNothing(t *testing.T) {
	t.Parallel()
	for _, command := range [][2]string{
		{"design examples/hexapod.yaml", "design examples/quadruped.yaml"},
		{"build examples/anzai.json", "build examples/walker.yaml --board icebreaker"},
		{"analyze examples/anzai.json", "analyze examples/repressilator.bnet"},
		{"learn examples/conditioning/licking.yaml", "learn examples/conditioning/acquisition.yaml"},
		{"learn examples/conditioning/licking.yaml", "fit examples/conditioning/licking.yaml examples/data/licking.csv"},
		{"sweep examples/census.yaml", "sweep examples/census.yaml --figures pdf"},
	} {
		d := newDesk(t).withExamples()
		d.run(0, "ashinami "+command[0]+" -o out")
		unchanged := d.keep("out")
		d.run(2, "ulimit -f 4; ashinami "+command[1]+" -o out", "cannot write out/", "nothing was changed")
		unchanged()
	}
}

func TestOutputThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	d := newDesk(t).withExamples()
	endless := []string{
		"run examples/anzai.json --steps 1000000000 --csv",
		"run examples/anzai.json --steps 1000000000 --vcd",
		"learn examples/conditioning/acquisition.yaml --subjects 1000000 --csv",
		"learn examples/conditioning/acquisition.yaml --subjects 1000000 --trace 1-100",
	}
	for _, command := range endless {
		d.run(141, "ulimit -t 10; ashinami "+command+" | head -n 1", "the output was closed")
	}
	for _, command := range append(endless, "analyze examples/anzai.json --json", "gaits", "schema gaits", "--help") {
		d.run(2, "ulimit -t 10; ashinami "+command+" >/dev/full", "the output is cut short: no space left")
	}
}

func TestCtrlC(t *testing.T) {
	tooltest.Long(t)
	t.Parallel()
	d := newDesk(t).withExamples()
	d.write("census.yaml", "census: {family: permutation, neurons: 12, weights: ++-}")
	d.write("chaos.bnet", chaos(40))
	d.write("long.csv", "trial,time,response\n"+lines(1300, func(i int) string { return fmt.Sprintf("%d,%d.5,%d", 1+i/5, i%5, i%3) }))
	d.run(0, "ashinami design examples/hexapod.yaml -o out")
	busy := func(cmd *exec.Cmd) bool { return len(processStatus(fmt.Sprintf("%d", cmd.Process.Pid))[11]) > 1 } // for 10 ticks
	unchanged := d.keep("out")
	for _, command := range []string{
		"learn examples/conditioning/acquisition.yaml --subjects 1000000 -o out",
		"fit examples/conditioning/acquisition.yaml long.csv --starts 1000 -o out",
		"run examples/anzai.json --steps 1000000000 --csv >/dev/null",
		"sweep census.yaml -o study",
	} {
		d.interrupt("exec ashinami "+command, busy, 130, "interrupted")
		unchanged()
	}
	if left := must(filepath.Glob(d.path("study/shards/.ashinami-*"))); left != nil {
		t.Errorf("the study left %q", left)
	}
	d.interrupt("exec ashinami analyze chaos.bnet --exhaustive --json", busy, 130, `"complete": false`)
	d.write("slow.yaml", randomGait(20, 12))
	d.interrupt("exec ashinami design slow.yaml --effort 1000 -o slow", busy, 130, "states lead to the gait")
	d.run(0, "ashinami prove slow/network.json --within 64", "Proven")
}

// TestOutsideToolsThatHangOrFail stands a script in for each tool. It starts a child, which must not outlive the command.
func TestOutsideToolsThatHangOrFail(t *testing.T) {
	tooltest.Long(t)
	t.Parallel()
	for tool, command := range map[string]string{
		"iverilog":  "verify out --simulator icarus",
		"verilator": "verify out --simulator verilator",
		"yosys":     "synth out",
		"sbatch":    "sweep examples/census.yaml -o study --slurm",
	} {
		d := newDesk(t).withExamples()
		d.run(0, "mkdir bin tmp; ashinami build examples/anzai.json -o out")
		unchanged, noTemporaries := d.keep("out"), d.keep("tmp")
		script := `PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp exec ashinami ` + command
		started := func(*exec.Cmd) bool { return contents(d.dir)["children"] != "" }
		failure := 1
		if tool == "sbatch" {
			failure = 2 // it has refused the user's options
		}
		for ending, try := range map[string]func(){
			"wait":                       func() { d.run(1, script+" --timeout 1s", tool+" was stopped", "raise --timeout") },
			"sleep 1000":                 func() { d.interrupt(script, started, 130, "interrupted") },
			"echo out of cheese; exit 3": func() { d.run(failure, script, tool, "out of cheese") },
		} {
			d.write("children", "")
			d.write("bin/"+tool, "#!/bin/sh\nsleep 1000 &\necho $! >>"+d.path("children")+"\n"+ending+"\n")
			try()
			for _, child := range strings.Fields(d.read("children")) {
				await(t, "a child of "+tool+" to end", func() bool {
					status := processStatus(child)
					return len(status) == 0 || status[0] == "Z"
				})
			}
			unchanged()
			noTemporaries()
		}
	}
}

func TestOddPaths(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	const odd = `-a 'b' "c" $(touch pwned) [x]*; 歩`
	in := func(script string) string {
		return "p=" + shell.Path(odd) + `; export TMPDIR=$PWD/$p; ` + script
	}
	d.run(0, in(`ashinami examples -o "$p"
		ashinami design "$p/hexapod.yaml" --board icebreaker -o "$p/$p" --figures svg
		ashinami sweep "$p/grid.yaml" -o "$p/study $(basename -- "$p")"
		ashinami sweep "$p/grid.yaml" -o "$p/study $(basename -- "$p")" --merge
		ashinami fit "$p/conditioning/licking.yaml" "$p/data/licking.csv" -o "$p/fit"`))
	tooltest.Need(t, "iverilog", "verilator", "yosys", "nextpnr-ice40", "icepack")
	_, load, _ := strings.Cut(d.run(0, in(`ashinami verify "$p/$p"; ashinami verify "$p/$p" --simulator verilator; ashinami synth "$p/$p"`)), "iceprog")
	d.run(0, "test -s"+load)
	for name := range contents(d.dir) {
		if filepath.Base(name) == "pwned" {
			t.Error("a path was run as a command")
		}
	}
}
