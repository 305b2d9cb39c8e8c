package eda

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"example.com/ashinami/board"
)

// Bitstream is a top level, ready to load into an iCE40.
type Bitstream struct {
	Data []byte `json:"-"`
	// ClockMHz is the limit of its slowest clock.
	ClockMHz float64 `json:"clock_mhz"`
}

// BuildBitstream runs Yosys, nextpnr and icepack on the files: Verilog, and TOP.pcf. It fails unless the logic meets
// its clock.
func BuildBitstream(ctx context.Context, b *board.Board, top string, files map[string][]byte) (*Bitstream, error) {
	for _, tool := range []Tool{Yosys, NextPNR, IcePack} {
		if err := tool.Find(); err != nil {
			return nil, err
		}
	}
	w, err := newWorkshop(files)
	if err != nil {
		return nil, err
	}
	defer w.remove()
	sources := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasSuffix(name, ".v") })
	for _, command := range [][]string{
		{Yosys.Command, "-q", "-p", fmt.Sprintf("read_verilog %s; synth_ice40 -top %s; %s", strings.Join(sources, " "), top, writeNetlist)},
		{NextPNR.Command, "--quiet", "--" + b.Device, "--package", b.Package, "--json", "netlist.json", "--pcf", top + ".pcf",
			"--freq", fmt.Sprint(b.LogicHz() / 1e6), "--seed", "1", "--asc", "routed.asc", "--report", "report.json"},
		{IcePack.Command, "routed.asc", "packed.bin"},
	} {
		if _, err := w.run(ctx, command[0], command[1:]...); err != nil {
			return nil, err
		}
	}
	var result Bitstream
	if result.ClockMHz, err = readClockLimit(w.path("report.json")); err != nil {
		return nil, err
	}
	result.Data, err = os.ReadFile(w.path("packed.bin"))
	return &result, err
}
