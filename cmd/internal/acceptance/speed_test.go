//go:build linux

package acceptance

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/design"
	"example.com/ashinami/eda"
	"example.com/ashinami/fit"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/learn"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/study"
	"example.com/ashinami/verilog"
)

// cost is what a run of a program took.
type cost struct{ seconds, kilobytes float64 }

// measure runs a command under GNU time. As our own child, it would count this process's memory as its own.
func measure(b *testing.B, cmd *exec.Cmd) cost {
	tooltest.Need(b, "time")
	var complaint strings.Builder
	cmd.Path = must(exec.LookPath("time"))
	cmd.Args = append([]string{"time", "--format", "\n%M"}, cmd.Args...)
	cmd.Stderr = &complaint
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatal(cmd, err, complaint.String())
	}
	seconds := time.Since(start).Seconds()
	words := strings.Fields(complaint.String())
	return cost{seconds, must(strconv.ParseFloat(words[len(words)-1], 64))}
}

// job is a command with the library calls that do the same, on an input of any size.
type job struct {
	name    string
	sizes   []int // small, usual, and about ten times the work
	command string
	input   func(size int) string
	library func(ctx context.Context, path string, size int)
}

func formatted(format string) func(int) string {
	return func(size int) string { return fmt.Sprintf(format, size) }
}

// layered returns a network in which each rule reads two nodes of the layer before, so that it settles in 8 steps.
func layered(nodes int) string {
	width := max(nodes/8, 1)
	return lines(nodes, func(i int) string {
		if i < width {
			return fmt.Sprintf("n%d, 0", i)
		}
		return fmt.Sprintf("n%d, n%d | !n%d", i, i-width, i-width-i%width+i*7%width)
	})
}

func experiment(model string) func(int) string {
	return formatted("model: " + model + "\nsubjects: %d\ndurations: {A: 3, B: 3}\ngroups: {g: {p: 40A(US), q: '!20AB(US)/20B'}}")
}

func simulation(path string) *conditioning.Simulation {
	return must(learn.New(must(conditioning.Load(path, conditioning.Options{}))))
}

func summarize(ctx context.Context, path string, _ int) { must(simulation(path).Summarize(ctx, 100)) }

func controller(path string) *verilog.Core { return must(verilog.Controller(must(network.Load(path)))) }

const fitted = "examples/conditioning/licking.yaml"

var jobs = []job{
	{"design", []int{6, 24, 240}, "design in.yaml -o out", formatted("legs: %d\ngaits: [stand, metachronal]"), func(ctx context.Context, path string, _ int) {
		must(design.Design(ctx, must(gait.Load(path)), design.Options{}))
	}},
	{"analyze", []int{6, 27, 30}, "analyze in.bnet", chaos, func(ctx context.Context, path string, _ int) {
		must(orbit.Analyze(ctx, must(network.Load(path)), orbit.Options{}))
	}},
	{"prove", []int{8, 400, 4000}, "prove in.bnet --within 8", layered, func(ctx context.Context, path string, nodes int) {
		mode := must(network.Load(path)).Modes[0]
		mode.Orbit = must(orbit.Follow(ctx, mode, network.AllOff(nodes), orbit.DefaultMemory))
		must(orbit.Counterexample(ctx, mode, 8))
	}},
	{"run", []int{24, 100_000, 1_000_000}, "run in.bnet --csv --steps SIZE", func(int) string { return chaos(12) }, func(_ context.Context, path string, steps int) {
		net := must(network.Load(path))
		for tick := range net.Trace(net.Reset(), nil) {
			if tick.Step == steps {
				break
			}
		}
	}},
	{"export", []int{6, 400, 4000}, "export in.bnet --wiring", chaos, func(_ context.Context, path string, _ int) {
		net := must(network.Load(path))
		net.WiringDOT(net.Modes[0])
	}},
	{"build", []int{6, 400, 4000}, "build in.bnet -o out", chaos, func(_ context.Context, path string, _ int) { controller(path).Bench() }},
	{"verify", []int{6, 24, 240}, "verify built --simulator icarus", chaos, func(ctx context.Context, path string, _ int) {
		core := controller(path)
		must(eda.Simulate(ctx, eda.Icarus, core, core.Source, core.Thorough, nil))
	}},
	{"synth", []int{6, 24, 240}, "synth built", chaos, func(ctx context.Context, path string, _ int) {
		core := controller(path)
		must(eda.Measure(ctx, core, core.Source))
	}},
	{"learn-csv", []int{1, 1000, 10_000}, "learn in.yaml --csv", experiment("rw"), func(ctx context.Context, path string, _ int) {
		must(0, simulation(path).WriteTrials(ctx, io.Discard))
	}},
	{"learn-rwddm", []int{1, 1000, 10_000}, "learn in.yaml -o out", experiment("rwddm"), summarize},
	{"learn-eca", []int{1, 100, 1000}, "learn in.yaml", experiment("eca"), summarize},
	{"learn-euler", []int{1, 100, 1000}, "learn in.yaml", experiment("euler"), summarize},
	{"fit", []int{50, 10_000, 100_000}, "fit " + fitted + " in.csv -o out", func(rows int) string {
		return "subject,trial,response\n" + lines(rows, func(i int) string { return fmt.Sprintf("%d,%d,%d", i/50, 1+i%50, min(i%50, 50-i%50, 9)+i%3) })
	}, func(ctx context.Context, path string, _ int) {
		e := must(conditioning.Load(filepath.Join(checkout, fitted), conditioning.Options{}))
		must(fit.Fit(ctx, e, must(fit.LoadData(path, e, "")), fit.Options{}))
	}},
	{"sweep", []int{100, 100_000, 1_000_000}, "sweep in.yaml -o out", formatted("census: {family: random, neurons: 8, inputs: 3, samples: %d}"), func(ctx context.Context, path string, _ int) {
		folder := must(must(study.Load(path)).Open(filepath.Join(filepath.Dir(path), "out"), false))
		_, missing := folder.Merge(ctx)
		must(0, folder.Run(ctx, missing.(study.Faults).Shards(), nil))
		must(folder.Merge(ctx))
	}},
}

// BenchmarkJobs gives each command's time and peak memory, with its output, and the time of its library calls.
func BenchmarkJobs(b *testing.B) {
	for _, j := range jobs {
		for _, size := range j.sizes {
			b.Run(fmt.Sprint(j.name, "/", size), func(b *testing.B) {
				d := newDesk(b).withExamples()
				args := strings.Fields(strings.Replace(j.command, "SIZE", strconv.Itoa(size), 1))
				input := cmp.Or(inputFile(j.command), "in.bnet")
				d.write(input, j.input(size))
				if args[1] == "built" {
					d.run(0, "ashinami build in.bnet -o built")
				}
				var command, library, kilobytes float64
				for b.Loop() {
					os.RemoveAll(d.path("out"))
					cmd := exec.Command("ashinami", args...)
					cmd.Dir = d.dir
					took := measure(b, cmd)
					os.RemoveAll(d.path("out"))
					start := time.Now()
					j.library(b.Context(), d.path(input), size)
					command += took.seconds
					library += time.Since(start).Seconds()
					kilobytes = max(kilobytes, took.kilobytes)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(command*1000/float64(b.N), "command-ms")
				b.ReportMetric(library*1000/float64(b.N), "library-ms")
				b.ReportMetric(kilobytes/1024, "MiB")
			})
		}
	}
}
