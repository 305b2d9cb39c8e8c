package terminal

import (
	"fmt"
	"io"
	"slices"

	"example.com/ashinami/papers"
)

// Papers prints both papers' results, beside the printed ones.
func Papers(out io.Writer, r *papers.Reproduction) {
	section := func(title string, rows [][]string) {
		fmt.Fprintf(out, "\n%s\n\n", title)
		Table(out, "  ", rows)
	}
	fmt.Fprintln(out, "Anzai (2021), doi:10.15002/00023920")
	section("Tables 1 and 2: the gaits, for legs R1 R2 R3 L1 L2 L3", r.Rhythm.GaitTable())
	section("Equations 4 and 5", r.Rhythm.EquationTable())
	if s := r.Rhythm.Switching; s != nil {
		section("Figure 7: switching, from the Verilog in "+s.Simulator, nil)
		Footfalls(out, r.Rhythm.Printed, slices.Values(r.Rhythm.SwitchingTicks()))
	}
	fmt.Fprintln(out, "\nUjifuku (2023), doi:10.15002/00026332")
	section("Figure 2: acquisition, extinction and reacquisition", r.Learning.PhaseTable())
	if r.Learning.Costs != nil {
		section("Table 1: cost on a 7-series FPGA. Ours has two stimuli; the paper gives no number, and its tool differs.", r.Learning.CostTable())
	}
	for _, reason := range r.LeftOut {
		fmt.Fprintln(out, "\nLeft out", reason)
	}
}
