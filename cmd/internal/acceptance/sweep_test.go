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

	"example.com/ashinami/internal/tooltest"
)

// sameResults compares every file in two folders, but for Slurm's logs.
func sameResults(t *testing.T, want, got string) {
	t.Helper()
	read := func(dir string) map[string]string {
		files := contents(dir)
		maps.DeleteFunc(files, func(name, _ string) bool { return filepath.Ext(name) == ".log" })
		return files
	}
	if a, b := read(want), read(got); !maps.Equal(a, b) || a["summary.txt"] == "" {
		t.Errorf("%s differs: it has %q, want %q", got, slices.Sorted(maps.Keys(b)), slices.Sorted(maps.Keys(a)))
	}
}

func TestAKilledSweepResumesToTheSameBytes(t *testing.T) {
	tooltest.Long(t)
	root := t.TempDir()
	study := filepath.Join(root, "study.yaml")
	whole := filepath.Join(root, "whole")
	killed := filepath.Join(root, "killed")
	writeFile(t, study, "census: {family: random, neurons: 10, inputs: [2, 3], samples: 50000, list: true}")
	output(t, "ashinami", "sweep", study, "-o", whole)

	cmd := exec.Command("ashinami", "sweep", study, "-o", killed)
	cmd.Env = append(cmd.Environ(), "GOMAXPROCS=1")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	shards := func() int { return len(must(filepath.Glob(filepath.Join(killed, "shards", "*.zip")))) }
	await(t, "some shards", func() bool { return shards() >= 3 })
	cmd.Process.Kill()
	cmd.Wait()
	left := 100 - shards()
	first := filepath.Join(killed, "shards", "shard000.zip")
	before := must(os.Stat(first))
	if printed := output(t, "ashinami", "sweep", study, "-o", killed); !strings.Contains(printed, fmt.Sprintf("Resuming with %d of 100 shards", left)) {
		t.Errorf("with %d shards left, it printed: %s", left, printed)
	}
	if !os.SameFile(before, must(os.Stat(first))) {
		t.Error("a finished shard was computed again")
	}
	sameResults(t, whole, killed)
}

// BenchmarkSweep gives the time and peak memory of the command, for studies that grow tenfold.
func BenchmarkSweep(b *testing.B) {
	licking := must(filepath.Abs("../../../examples/conditioning/licking.yaml"))
	for _, c := range []struct {
		name, text string
		sizes      []int
	}{
		{"permutations", "census: {family: permutation, weights: ++-, neurons: %d}", []int{9, 10}},
		{"listed", "census: {family: random, neurons: 8, inputs: 3, list: true, samples: %d}", []int{100_000, 1_000_000}},
		{"grid", "grid: {experiment: " + licking + ", parameters: {alpha: &r {from: 0, to: 1, steps: 100}, beta_on: *r, beta_off: {from: 0, to: 1, steps: %d}}}", []int{10, 100}},
	} {
		for _, size := range c.sizes {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				study := filepath.Join(b.TempDir(), "study.yaml")
				writeFile(b, study, fmt.Sprintf(c.text, size))
				for b.Loop() {
					took := measure(b, exec.Command("ashinami", "sweep", study, "-o", b.TempDir()))
					b.ReportMetric(took.kilobytes/1024, "MiB")
				}
			})
		}
	}
}
