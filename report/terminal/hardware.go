package terminal

import (
	"fmt"
	"io"

	"example.com/ashinami/board"
	"example.com/ashinami/eda"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/verilog"
)

// Pinout prints where each port of a top level is on its board.
func Pinout(out io.Writer, pinout *board.Pinout) {
	rows := [][]string{{"port", "on " + pinout.Name, "pin"}}
	for _, port := range pinout.Ports() {
		rows = append(rows, []string{port.Name, port.Label, port.Number})
	}
	Table(out, "  ", rows)
}

// Cost prints what a core takes on each family of FPGA. Path is that of its Verilog.
func Cost(out io.Writer, path string, core *verilog.Core, cost eda.Cost) {
	var rows [][]string
	for _, n := range cost.Netlists {
		luts := fmt.Sprintf("%s of %d inputs", prose.Count(n.LUTs, "LUT"), n.Family.LUTInputs)
		row := []string{n.Family.Title, luts, prose.Count(n.FlipFlops, "flip-flop")}
		if n.BlockRAMs > 0 {
			row = append(row, prose.Count(n.BlockRAMs, "block RAM"))
		}
		rows = append(rows, row)
	}
	fmt.Fprintf(out, "%s, mapped by %s:\n", path, cost.Netlists[0].Tool)
	Table(out, "  ", rows)
	for _, n := range cost.Netlists {
		flow := n.Family.Open
		if flow == nil || core.Uses != nil {
			continue
		}
		if missing := eda.Tool(flow.Placer).Find(); missing != nil {
			fmt.Fprintf(out, "  The clock limit was left out: %v\n", missing)
		} else if n.ClockMHz > 0 {
			fmt.Fprintf(out, "  Clock limit on %s, by nextpnr: %.1f MHz\n", flow.Reference.Title, n.ClockMHz)
		}
	}
	if a := cost.Activity; a.Cycles > 0 {
		fmt.Fprintf(out, "  Toggles of the 7-series netlist, as a stand-in for power: %.2f a cycle, over %s of %s\n",
			float64(a.Toggles)/float64(a.Cycles), prose.Count(a.Cycles, "cycle"), core.Protocol.Covers)
	}
}
