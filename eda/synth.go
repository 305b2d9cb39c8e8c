package eda

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// Family is a kind of FPGA.
type Family struct {
	Name    string
	LUTSize int
	// Command is the Yosys command. It keeps to LUTs and flip-flops, so that their counts are the whole cost.
	Command string
}

// The families.
var (
	Series7 = Family{"Xilinx 7-series", 6, "synth_xilinx -family xc7 -flatten -nodsp -nobram"}
	ICE40   = Family{"Lattice iCE40", 4, "synth_ice40 -nobram"}
)

// Netlist is a core as it maps onto an FPGA.
type Netlist struct {
	Tool      string         `json:"tool"`
	LUTs      int            `json:"luts"` // with inverters and LUT memories
	FlipFlops int            `json:"flip_flops"`
	Cells     map[string]int `json:"cells"`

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

// lutsIn gives the LUTs in each cell that has any, by Xilinx UG474 and the iCE40 technology library.
var lutsIn = map[string]int{
	"SB_LUT4": 1, "INV": 1, "LUT1": 1, "LUT2": 1, "LUT3": 1, "LUT4": 1, "LUT5": 1, "LUT6": 1, "LUT6_2": 1,
	"SRL16E": 1, "SRLC16E": 1, "SRLC32E": 1, "RAM32X1S": 1, "RAM64X1S": 1, "RAM128X1S": 2, "RAM256X1S": 4,
	"RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4, "RAM32M": 4, "RAM64M": 4,
}

// writeNetlist ends a Yosys script. Newer versions leave a cell that marks each flattened module, which is no logic and
// which older versions of nextpnr refuse.
const writeNetlist = "delete t:$scopeinfo; write_json netlist.json"

// Synthesize maps the module top of a Verilog source with Yosys, and counts its cells.
func Synthesize(ctx context.Context, family Family, top string, source []byte) (*Netlist, error) {
	if err := Yosys.Find(); err != nil {
		return nil, err
	}
	w, err := newWorkshop(map[string][]byte{top + ".v": source})
	if err != nil {
		return nil, err
	}
	defer w.remove()
	script := fmt.Sprintf("read_verilog %s.v; %s -top %[1]s; %[3]s", top, family.Command, writeNetlist)
	if _, err := w.run(ctx, Yosys.Command, "-q", "-p", script); err != nil {
		return nil, err
	}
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
	cost := &Netlist{Cells: map[string]int{}, json: data, module: netlist.Modules[top]}
	cost.Tool, _, _ = strings.Cut(netlist.Creator, " (")
	for _, cell := range cost.module.Cells {
		cost.Cells[cell.Type]++
		cost.LUTs += lutsIn[cell.Type]
		if strings.HasPrefix(cell.Type, "FD") || strings.HasPrefix(cell.Type, "SB_DFF") {
			cost.FlipFlops++
		}
	}
	return cost, nil
}
