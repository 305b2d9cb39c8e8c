package project

import (
	"context"
	"errors"
	"fmt"

	"example.com/ashinami/eda"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/verilog"
)

// VerifyOptions adjusts a verification. The zero value gives the defaults.
type VerifyOptions struct {
	// Simulator is eda.Icarus or eda.Verilator. By default it is whichever is installed and faster for the job.
	Simulator eda.Tool
	// Waveforms writes each core's simulated signals to NAME.vcd, up to any difference. The folder must be open.
	Waveforms bool
}

// Verdict is the outcome of simulating a core.
type Verdict struct {
	Core      *Core
	Simulator eda.Tool
	Passed    bool
	Cycles    int
	Changes   Changes
}

// Verify simulates the Verilog of each core against its Go model, and stops at the first that fails. The last verdict
// is then that one's. If they differ, the error holds a *verilog.Mismatch.
func (f *Folder) Verify(ctx context.Context, options VerifyOptions) ([]Verdict, error) {
	if options.Waveforms && f.locked == nil {
		return nil, errClosed
	}
	var verdicts []Verdict
	for _, core := range f.Cores {
		verdict, err := f.verify(ctx, core, options)
		verdicts = append(verdicts, verdict)
		if err != nil {
			return verdicts, fmt.Errorf("%s: %w", core.Path, err)
		}
	}
	return verdicts, nil
}

func (f *Folder) verify(ctx context.Context, core *Core, options VerifyOptions) (Verdict, error) {
	v := Verdict{Core: core, Simulator: options.Simulator}
	if v.Simulator == (eda.Tool{}) {
		v.Simulator = eda.SimulatorFor(core.Thorough)
	}
	var waveform *eda.Waveform
	if options.Waveforms {
		waveform = new(eda.Waveform)
	}
	var err error
	v.Cycles, err = eda.Simulate(ctx, v.Simulator, core.Core, f.source(core), core.Thorough, waveform)
	if options.Waveforms && (err == nil || is[*verilog.Mismatch](err)) {
		var unwritten error
		v.Changes, unwritten = write(f.locked, outdir.All, outdir.Bytes(core.Name+".vcd", waveform.VCD(core.Core)))
		err = errors.Join(err, unwritten)
	}
	v.Passed = err == nil
	return v, err
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}
