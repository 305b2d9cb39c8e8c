//go:build linux

package acceptance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

var folderCommands = []string{
	"design one.yaml --board arty-a7-100t --figures svg",
	"design two.yaml",
	"build examples/walker.yaml --board icebreaker",
	"build examples/anzai.json",
	"build examples/conditioning/two-intervals.yaml",
	"analyze examples/repressilator.bnet --figures svg",
	"learn examples/conditioning/licking.yaml",
	"fit examples/conditioning/licking.yaml examples/data/licking.csv",
	"sweep rings.yaml --restart",
	"sweep grid.yaml --restart",
}

// newFolderDesk returns a desk for folderCommands, and what each of them writes to a new folder.
func newFolderDesk(t *testing.T) (desk, []map[string]string) {
	d := newDesk(t).withExamples()
	d.write("one.yaml", "{name: bot, legs: 6, gaits: [tripod], robot: {servos: {min: 1000, max: 2000}}}")
	d.write("two.yaml", "{name: bot, legs: 6, gaits: [stand, tripod]}")
	d.write("rings.yaml", "{shards: 5, census: {family: permutation, neurons: 6, list: true}}")
	d.write("grid.yaml", "{shards: 3, grid: {experiment: examples/conditioning/licking.yaml, parameters: {alpha: [0.1, 0.2, 0.3]}}}")
	var fresh []map[string]string
	for i, command := range folderCommands {
		d.run(0, fmt.Sprintf("ashinami %s -o fresh%d", command, i))
		fresh = append(fresh, contents(d.path(fmt.Sprint("fresh", i))))
	}
	return d, fresh
}

// kill ends a command as soon as a path appears, and reports whether that came before its own end.
func (d desk) kill(command, path string) bool {
	cmd := d.shell("exec ashinami " + command)
	if err := cmd.Start(); err != nil {
		d.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		cmd.Wait()
		close(ended)
	}()
	for {
		select {
		case <-ended:
			return !cmd.ProcessState.Exited()
		default:
		}
		if _, err := os.Stat(d.path(path)); err == nil {
			cmd.Process.Kill()
			<-ended
		}
	}
}

func TestAFolderEqualsAFreshOneAfterAnyCommandsAndKills(t *testing.T) {
	d, fresh := newFolderDesk(t)
	d.run(0, "mkdir -p out/drawings; echo mine | tee out/notes.v out/drawings/leg.svg")
	own, random := contents(d.path("out")), rand.New(rand.NewPCG(1, 1))
	moments := []string{".ashinami.lock", ".ashinami-stage", ".ashinami-commit", ".ashinami-commit", "shards/.ashinami-commit", "shards/shard001.zip"}
	var history []string
	kills, rounds := 0, 200
	if testing.Short() {
		rounds = 30
	}
	for range rounds {
		i := random.IntN(len(folderCommands))
		command := folderCommands[i] + " -o out"
		history = append(history, command)
		if random.IntN(2) == 0 {
			if d.kill(command, "out/"+moments[random.IntN(len(moments))]) {
				kills++
			}
			continue
		}
		d.run(0, "ashinami "+command)
		want := maps.Clone(fresh[i])
		maps.Copy(want, own)
		if got := contents(d.path("out")); !maps.Equal(got, want) {
			t.Fatalf("after\n%s\nthe folder has %q, want %q", strings.Join(history, "\n"), slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
		}
	}
	t.Logf("%d commands were killed", kills)
	if kills == 0 {
		t.Error("no command was killed")
	}
}

func TestWritersTakeTurns(t *testing.T) {
	tooltest.Long(t)
	d, fresh := newFolderDesk(t)
	script := ""
	for _, command := range slices.Repeat(folderCommands, 2) {
		script += "ashinami " + command + " -o out & jobs+=($!)\n"
	}
	for range 3 {
		d.run(0, script+`for job in "${jobs[@]}"; do wait $job; done`)
		got := contents(d.path("out"))
		if !slices.ContainsFunc(fresh, func(want map[string]string) bool { return maps.Equal(got, want) }) {
			t.Fatalf("the folder is no one command's: %q", slices.Sorted(maps.Keys(got)))
		}
	}
	d.run(0, `for shard in 0 1 2 3 4 0 1; do ashinami sweep rings.yaml -o tasks --shard $shard & jobs+=($!); done
		for job in "${jobs[@]}"; do wait $job; done; ashinami sweep rings.yaml -o tasks --merge`)
	sameResults(t, d.path("fresh8"), d.path("tasks"))
}

func TestTheSharedSamplesOfTheReleaseOpen(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	if err := os.CopyFS(d.dir, os.DirFS(tooltest.Cases(t, "released")[0])); err != nil {
		t.Fatal(err)
	}
	d.run(0, "ashinami sweep census.yaml -o study", "Resuming with 2 of 4 shards", "262,144")
	d.run(0, "ashinami learn fitted.yaml; ashinami learn two-intervals.yaml; ashinami design hexapod-servos.yaml --effort 0.1 -o servos")
	tooltest.Need(t, "iverilog", "verilator")
	d.run(0, "ashinami verify walker; ashinami verify learner", "walker_cue.v matches", "two_intervals.v matches")
	d.run(0, "ashinami build walker.yaml --board icebreaker -o walker; ashinami build two-intervals.yaml -o learner")
}
