package cli

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"example.com/ashinami/eda"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/papers"
	"example.com/ashinami/report"
)

func reproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reproduce -o DIR",
		Short:   "Recompute both papers' results, beside the printed ones",
		Example: "  ashinami reproduce -o papers",
		Args:    arguments(0),
	}
	dir, figures := outputFlag(cmd), figuresFlag(cmd)
	timeout := timeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		r, err := papers.Reproduce(ctx, func(step string) { cmd.PrintErrln("working on", step) })
		if err != nil {
			return err
		}
		var text bytes.Buffer
		printReproduction(&text, r)
		files := outdir.Files{"results.txt": text.Bytes()}
		if s := r.Rhythm.Switching; s != nil {
			files["switching.vcd"] = s.VCD(s.Core)
		}
		if s := r.Learning.Waveform; s != nil {
			files["conditioning.vcd"], files["conditioning.csv"] = s.VCD(s.Core), trialsCSV(r.Learning.Trials)
		}
		if err := figures.addTo(files, report.Papers(r)); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), &text)
		return writeResult(cmd, *dir, nil, files.Streams()...)
	}
	return cmd
}

func printReproduction(out io.Writer, r *papers.Reproduction) {
	section := func(title string, rows [][]string) {
		fmt.Fprintf(out, "\n%s\n\n", title)
		printTable(out, "  ", rows)
	}
	fmt.Fprintln(out, "Anzai (2021), doi:10.15002/00023920")
	section("Tables 1 and 2: the gaits, for legs R1 R2 R3 L1 L2 L3", r.Rhythm.GaitTable())
	section("Equations 4 and 5", r.Rhythm.EquationTable())
	if s := r.Rhythm.Switching; s != nil {
		section("Figure 7: switching, from the Verilog in "+s.Simulator, nil)
		writeFootfalls(out, r.Rhythm.Printed, slices.Values(r.Rhythm.SwitchingTicks()))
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

func trialsCSV(trials []papers.Trial) []byte {
	var text bytes.Buffer
	table := tidy.NewWriter(&text, "trial", "time", "cr", "strength_after")
	for i, t := range trials {
		for j, time := range t.Times {
			table.Write(table.Row().Int(i + 1).Float(math.Round(time*1e9) / 1e9).Float(t.Responses[j]).Float(t.Strengths[0]).End())
		}
	}
	table.Flush() // a buffer cannot fail
	return text.Bytes()
}
