package eda

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"example.com/ashinami/board"
	"example.com/ashinami/fpga"
)

// Bitstream is a top level, ready to load into an FPGA.
type Bitstream struct {
	Data []byte `json:"-"`
	// ClockMHz is the limit of its slowest clock.
	ClockMHz float64 `json:"clock_mhz"`
	// Netlist is the whole top level's.
	Netlist *Netlist `json:"netlist"`
}

// BuildBitstream runs Yosys, and then the placer and the packer of the board's family, on the files: Verilog, and the
// top level's constraints. It fails unless the logic meets its clock.
func BuildBitstream(ctx context.Context, b *board.Board, top string, files map[string][]byte) (*Bitstream, error) {
	flow := b.Family.Open
	if flow == nil {
		return nil, fmt.Errorf("a bitstream for %s takes %s", b.Name, b.Family.Vendor.Tool)
	}
	if err := cmp.Or(Yosys.Find(), Tool(flow.Placer).Find(), Tool(flow.Packer).Find()); err != nil {
		return nil, err
	}
	w, err := newWorkDir(files)
	if err != nil {
		return nil, err
	}
	defer w.remove()

	sources := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasSuffix(name, ".v") })
	script := fmt.Sprintf("read_verilog %s; %s -top %s; %s", strings.Join(sources, " "), b.Family.Synthesis, top, writeNetlist)
	if _, err := w.run(ctx, Yosys.Command, "-q", "-p", script); err != nil {
		return nil, err
	}
	netlist, err := w.readNetlist(b.Family, top)
	if err != nil {
		return nil, err
	}
	routed, packed := "routed."+flow.Routed, "packed."+flow.Bitstream
	limit, err := w.place(ctx, flow, fpga.Part{Device: b.Device, Package: b.Package},
		"--"+flow.Pins, top+"."+flow.Pins, "--freq", fmt.Sprint(b.LogicHz()/1e6), "--"+flow.Routed, routed)
	if err != nil {
		return nil, err
	}
	if _, err := w.run(ctx, flow.Packer.Command, routed, packed); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(w.path(packed))
	if err != nil {
		return nil, err
	}
	return &Bitstream{Data: data, ClockMHz: limit, Netlist: netlist}, nil
}
