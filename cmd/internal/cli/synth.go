package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/ashinami/eda"
	"example.com/ashinami/internal/prose"
)

func synthCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "synth DIR",
		Short:   "Give the FPGA cost of a folder's Verilog, and its bitstream if it is for an iCE40 board",
		Example: "  ashinami synth out",
		Args:    arguments(1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON, with every kind of cell")
	unverified := cmd.Flags().Bool("unverified", false, "go on although a core does not match its model")
	timeout := timeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, cores, err := openFolder(cmd, args[0])
		if err != nil {
			return err
		}
		defer folder.Unlock()
		ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		target, err := openBoard(folder, cores)
		if err == nil && target != nil && !*unverified {
			err = target.verify(ctx, cmd)
		}
		if err != nil {
			return err
		}
		costs := map[string]eda.Cost{}
		for _, b := range cores {
			cost, err := eda.Measure(ctx, b.core, b.source)
			if errors.Is(err, eda.ErrNetlistDiffers) && *unverified {
				cmd.PrintErrf("warning: %s: %v\n", b.path, err)
				err = nil
			} else if errors.Is(err, eda.ErrNetlistDiffers) {
				err = failedCheck{err}
			}
			if err != nil {
				return fmt.Errorf("%s: %w", b.path, err)
			}
			if costs[b.core.Name] = cost; !*asJSON {
				printCost(cmd.OutOrStdout(), b, cost)
			}
		}
		if *asJSON {
			if err := printJSON(cmd.OutOrStdout(), costs); err != nil {
				return err
			}
			cmd.SetOut(cmd.ErrOrStderr()) // so that the output stays JSON
		}
		if target == nil {
			return nil
		}
		return target.build(ctx, cmd)
	}
	return cmd
}

func printCost(out io.Writer, b built, cost eda.Cost) {
	row := func(family eda.Family, netlist *eda.Netlist) []string {
		return []string{family.Name, fmt.Sprintf("%s of %d inputs", prose.Count(netlist.LUTs, "LUT"), family.LUTSize), prose.Count(netlist.FlipFlops, "flip-flop")}
	}
	fmt.Fprintf(out, "%s, mapped by %s:\n", b.path, cost.Series7.Tool)
	printTable(out, "  ", [][]string{row(eda.Series7, cost.Series7), row(eda.ICE40, cost.ICE40)})
	if missing := eda.NextPNR.Find(); missing != nil {
		fmt.Fprintf(out, "  The clock limit was left out: %v\n", missing)
	} else if cost.ClockMHz > 0 {
		fmt.Fprintf(out, "  Clock limit on an iCE40 UP5K, by nextpnr: %.1f MHz\n", cost.ClockMHz)
	}
	a := cost.Activity
	if a.Cycles == 0 {
		return
	}
	fmt.Fprintf(out, "  Toggles of the 7-series netlist, as a stand-in for power: %.2f a cycle, over %s of %s\n",
		float64(a.Toggles)/float64(a.Cycles), prose.Count(a.Cycles, "cycle"), b.core.Protocol.Covers)
}
