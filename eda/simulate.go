package eda

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/ashinami/verilog"
)

// Waveform is what a simulator showed of a core's signals, less the untraced ones.
type Waveform struct {
	Signals []verilog.Signal
	Changes []Change
	Cycles  int
}

// Change holds every signal's value from the end of a cycle on. A signal of over 64 bits reads as 0.
type Change struct {
	Cycle  int
	Values []uint64
}

// mostForIcarus is about as many cycles as Icarus runs in the time that Verilator takes to compile.
const mostForIcarus = 300_000

// SimulatorFor returns the simulator to use for a test. Icarus starts at once; Verilator takes seconds to compile, and
// then runs far faster. If only one is installed, it is that one.
func SimulatorFor(test verilog.Test) Tool {
	if Verilator.Find() != nil {
		return Icarus
	}
	cycles := 0
	for vector := range test.Vectors {
		cycles += max(vector.Cycles, 1)
		if cycles > mostForIcarus {
			return Verilator
		}
	}
	if Icarus.Find() != nil {
		return Verilator
	}
	return Icarus
}

// Simulate runs source, which is a core's Verilog as it now stands with that of any core that it uses,
// through a test, and compares it with the core's
// model. The simulator is Icarus or Verilator. It returns the number of cycles; if one differs, the error is a
// *verilog.Mismatch. If waveform is not nil, it is filled in up to the end or the first difference.
func Simulate(ctx context.Context, simulator Tool, core *verilog.Core, source []byte, test verilog.Test, waveform *Waveform) (int, error) {
	if err := simulator.Find(); err != nil {
		return 0, err
	}
	design, bench := core.Name+".v", core.BenchName()+".v"
	w, err := newWorkDir(map[string][]byte{design: source, bench: core.VerificationBench()})
	if err != nil {
		return 0, err
	}
	defer w.remove()

	compile := []string{"-g2005", "-s", core.BenchName(), "-o", "bench", bench, design}
	simulate := []string{"vvp", "-n", "bench"}
	if simulator == Verilator {
		compile = []string{"--binary", "-j", "0", "-Wno-fatal", "-Wno-lint", "-Wno-style", "--x-initial", "unique",
			"--top-module", core.BenchName(), "--prefix", "Vbench", "-MAKEFLAGS", "CURDIR=.", bench, design} // it refuses one with a space
		simulate = []string{w.path("obj_dir/Vbench"), "+verilator+rand+reset+2", "+verilator+seed+1"}
	}
	if waveform != nil {
		simulate = append(simulate, "+changes")
		for _, s := range core.Signals() {
			if !s.Untraced {
				waveform.Signals = append(waveform.Signals, s)
			}
		}
	}
	if _, err := w.run(ctx, simulator.Command, compile...); err != nil {
		return 0, err
	}
	cycles, output, err := w.feed(ctx, simulate, func(in io.Writer) (int, error) { return core.WriteVectors(in, test) }, waveform)
	verdict := core.Verdict(test, output, cycles)
	if _, differs := errors.AsType[*verilog.Mismatch](verdict); differs {
		return 0, verdict
	}
	if err == nil && verdict != nil {
		err = &ToolError{simulator.Command, output, verdict}
	}
	if waveform != nil {
		waveform.Cycles = cycles
	}
	return cycles, err
}

// feed runs a bench on the vectors that write produces, so that they never touch the disk. It is an error for the
// bench to stop before it has read them all.
func (w workDir) feed(ctx context.Context, bench []string, write func(io.Writer) (int, error), waveform *Waveform) (cycles int, output string, err error) {
	vectors, vectorsIn := io.Pipe()
	printed, printedIn := io.Pipe()
	var group errgroup.Group
	group.Go(func() error {
		defer vectorsIn.Close()
		var err error
		cycles, err = write(vectorsIn)
		return err
	})
	group.Go(func() error {
		output = readBench(printed, waveform)
		return printed.Close()
	})
	err = w.execute(ctx, vectors, printedIn, bench[0], bench[1:]...)
	vectors.Close()
	printedIn.Close()
	err = cmp.Or(err, group.Wait())
	return cycles, output, explain(ctx, bench[0], output, err)
}

// readBench moves the changes that a bench prints into the waveform, and returns the last of its other lines.
func readBench(printed io.Reader, waveform *Waveform) string {
	const kept = 20
	var lines []string
	for scanner := bufio.NewScanner(printed); scanner.Scan(); {
		numbers, isChange := strings.CutPrefix(scanner.Text(), "CHANGE ")
		if fields := strings.Fields(numbers); isChange && waveform != nil && len(fields) == 1+len(waveform.Signals) {
			values := make([]uint64, len(fields))
			for i, field := range fields {
				if value, err := strconv.ParseUint(field, 10, 64); err == nil {
					values[i] = value
				}
			}
			waveform.Cycles = int(values[0])
			waveform.Changes = append(waveform.Changes, Change{int(values[0]), values[1:]})
		} else {
			lines = append(lines[max(len(lines)-kept, 0):], scanner.Text())
		}
	}
	return strings.Join(lines, "\n")
}
