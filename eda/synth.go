package eda

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"example.com/ashinami/fpga"
)

// Netlist is a core as it maps onto an FPGA.
type Netlist struct {
	Family    *fpga.Family   `json:"-"`
	Tool      string         `json:"tool"`
	LUTs      int            `json:"luts"` // with inverters and LUT memories
	FlipFlops int            `json:"flip_flops"`
	BlockRAMs int            `json:"block_rams,omitempty"`
	Cells     map[string]int `json:"cells"`
	// ClockMHz is the limit on the family's reference part, or 0 if it was not found. Measure sets it.
	ClockMHz float64 `json:"-"`

	json   []byte
	module module
}

// module is a part of Yosys's JSON.
type module struct {
	Ports map[string]struct{ Bits []net }
	Cells map[string]cell
}

type cell struct {
	Type        string
	Parameters  map[string]any
	Connections map[string][]net
}

// net is the number of a wire. The constants are 0 and 1.
type net int32

func (n *net) UnmarshalJSON(data []byte) error {
	number, _ := strconv.Atoi(strings.Trim(string(data), `"`)) // an undefined value is 0
	*n = net(number)
	return nil
}

// writeNetlist ends a Yosys script. Newer versions leave a cell that marks each flattened module, which is no logic and
// which older versions of nextpnr refuse.
const writeNetlist = "delete t:$scopeinfo; write_json netlist.json"

// Synthesize maps the module top of a Verilog source with Yosys, and counts its cells.
func Synthesize(ctx context.Context, family *fpga.Family, top string, source []byte) (*Netlist, error) {
	return synthesize(ctx, family, family.LogicOnly, top, source)
}

func synthesize(ctx context.Context, family *fpga.Family, options, top string, source []byte) (*Netlist, error) {
	if err := Yosys.Find(); err != nil {
		return nil, err
	}
	w, err := newWorkDir(map[string][]byte{top + ".v": source})
	if err != nil {
		return nil, err
	}
	defer w.remove()
	script := fmt.Sprintf("read_verilog %s.v; %s %s -top %[1]s; %[4]s", top, family.Synthesis, options, writeNetlist)
	if _, err := w.run(ctx, Yosys.Command, "-q", "-p", script); err != nil {
		return nil, err
	}
	return w.readNetlist(family, top)
}

// readNetlist counts the cells that Yosys wrote.
func (w workDir) readNetlist(family *fpga.Family, top string) (*Netlist, error) {
	data, err := os.ReadFile(w.path("netlist.json"))
	if err != nil {
		return nil, err
	}
	var netlist struct {
		Creator string
		Modules map[string]module
	}
	if err := json.Unmarshal(data, &netlist); err != nil {
		return nil, fmt.Errorf("reading the netlist from Yosys: %w", err)
	}
	cost := &Netlist{Family: family, Cells: map[string]int{}, json: data, module: netlist.Modules[top]}
	cost.Tool, _, _ = strings.Cut(netlist.Creator, " (")
	for _, cell := range cost.module.Cells {
		cost.Cells[cell.Type]++
		cost.LUTs += family.LUTs[cell.Type]
		if strings.HasPrefix(cell.Type, family.FlipFlop) {
			cost.FlipFlops++
		}
		if strings.HasPrefix(cell.Type, family.BlockRAM) {
			cost.BlockRAMs++
		}
	}
	return cost, nil
}
