package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/internal/report"
)

func designCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "design SPEC -o DIR",
		Short:   "Turn gaits into proven networks, Verilog and a report",
		Example: "  ashinami design examples/hexapod.yaml -o out",
		Args:    arguments(1),
	}
	dir := outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		spec, err := gait.Load(args[0])
		if err != nil {
			return err
		}
		result, err := design.Design(cmd.Context(), spec)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		files, err := controllerFiles(cmd, result.Network)
		if err != nil {
			return err
		}
		if files["report.html"], err = report.Design(spec, result); err != nil {
			return err
		}

		out := cmd.OutOrStdout()
		fmt.Fprintf(out, "%s: %s, about %s\n\n", spec.Name, prose.Count(len(result.Network.Neurons), "3-1 neuron"), prose.Count(result.LUTs, "LUT"))
		printTable(out, "  ", report.Recoveries(result))
		fmt.Fprintln(out, "\nProven:")
		for _, claim := range report.Proof(spec, result) {
			fmt.Fprintln(out, " ", claim)
		}
		fmt.Fprintln(out)
		return writeFolder(cmd, *dir, files)
	}
	return cmd
}
