package cli

import (
	"github.com/spf13/cobra"

	"example.com/ashinami/eda"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/internal/shell"
	"example.com/ashinami/project"
	"example.com/ashinami/report/terminal"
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
		folder, err := project.Open(cmd.Context(), args[0], waiting(cmd, args[0]))
		if err != nil {
			return err
		}
		defer folder.Close()
		ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		s, failure := folder.Synthesize(ctx, project.SynthesisOptions{Unverified: *unverified})
		costs := map[string]eda.Cost{}
		for _, c := range s.Costs {
			costs[c.Core.Name] = c.Cost
			if c.Differs != nil {
				cmd.PrintErrf("warning: %s: %v\n", c.Core.Path, c.Differs)
			}
			if !*asJSON {
				terminal.Cost(cmd.OutOrStdout(), c.Core.Path, c.Core.Core, c.Cost)
			}
		}
		if *asJSON && len(s.Costs) == len(folder.Cores) {
			if err := printJSON(cmd.OutOrStdout(), costs); err != nil {
				return err
			}
			cmd.SetOut(cmd.ErrOrStderr()) // so that the output stays JSON
		}
		if s.Top != nil {
			printTop(cmd, s.Top, s.Changes)
		}
		return failure
	}
	return cmd
}

// printTop says what became of a top level, and how to get it onto its board.
func printTop(cmd *cobra.Command, top *project.Top, changes project.Changes) {
	for _, path := range top.Edited {
		cmd.PrintErrf("warning: %s was edited, and only the cores are checked against their models\n", path)
	}
	b := top.Board
	if top.Bitstream != nil {
		cmd.Printf("%s on %s meets its clock of %.4g MHz, with a limit of %.1f MHz\n", top.Name, b.Name, b.LogicHz()/1e6, top.Bitstream.ClockMHz)
		n := top.Bitstream.Netlist
		cmd.Printf("It takes %s, %s and %s\n", prose.Count(n.LUTs, "LUT"), prose.Count(n.FlipFlops, "flip-flop"), prose.Count(n.BlockRAMs, "block RAM"))
	}
	printChanges(cmd, changes)
	if top.Path == "" {
		return
	}
	if vendor := b.Family.Vendor; vendor != nil {
		cmd.Printf("A bitstream for %s takes %s:\n  %s %s\n", b.Name, vendor.Tool, vendor.Command, shell.Path(top.Path))
	} else {
		cmd.Printf("Load it with:\n  %s %s\n", b.Family.Open.Loader, shell.Path(top.Path))
	}
}
