package eda

import (
	"context"
	"errors"
	"os"

	"example.com/ashinami/verilog"
)

// Verify simulates source, which is a core's Verilog as it now stands, against the core's model. The simulator is
// Icarus or Verilator. It returns the number of cycles compared; if one differs, the error is a *verilog.Mismatch.
func Verify(ctx context.Context, simulator Tool, core *verilog.Core, source []byte) (cycles int, err error) {
	if err := simulator.Find(); err != nil {
		return 0, err
	}
	design, bench := core.Name+".v", core.BenchName()+".v"
	w, err := newWorkshop(map[string][]byte{design: source, bench: core.VerificationBench()})
	if err != nil {
		return 0, err
	}
	defer w.remove()
	vectors, err := os.Create(w.path(verilog.VectorFile))
	if err != nil {
		return 0, err
	}
	cycles, err = core.WriteVectors(vectors)
	if err := errors.Join(err, vectors.Close()); err != nil {
		return 0, err
	}

	compile := []string{"-g2005", "-s", core.BenchName(), "-o", "bench", bench, design}
	simulate := []string{"vvp", "-n", "bench"}
	if simulator == Verilator {
		compile = []string{"--binary", "-j", "0", "-Wno-fatal", "-Wno-lint", "-Wno-style", "--x-initial", "unique",
			"--top-module", core.BenchName(), "--prefix", "Vbench", bench, design}
		simulate = []string{w.path("obj_dir/Vbench"), "+verilator+rand+reset+2", "+verilator+seed+1"}
	}
	if _, err := w.run(ctx, simulator.Command, compile...); err != nil {
		return 0, err
	}
	output, err := w.run(ctx, simulate[0], simulate[1:]...)
	verdict := core.Verdict(output, cycles)
	if _, differs := errors.AsType[*verilog.Mismatch](verdict); differs {
		return 0, verdict
	}
	if err == nil && verdict != nil {
		err = &ToolError{simulator.Command, output, verdict}
	}
	return cycles, err
}
