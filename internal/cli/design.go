package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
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
	var options design.Options
	cmd.Flags().Float64Var(&options.Effort, "effort", 1, "multiply the work that the search may do by `N`")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "seed the search with `N`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(options.Effort > 0 && options.Effort <= design.MaxEffort) {
			return usageError(cmd, fmt.Errorf("--effort is above 0 and at most %.0f", design.MaxEffort))
		}
		spec, err := gait.Load(args[0])
		if err != nil {
			return err
		}
		bar := startProgress(cmd.ErrOrStderr(), "designing")
		options.Progress = bar.set
		result, stopped := design.Design(cmd.Context(), spec, options)
		if bar.stop(); result == nil {
			return fmt.Errorf("%s: %w", args[0], stopped)
		}
		files, err := controllerFiles(cmd, result.Network)
		if err != nil {
			return err
		}
		if files["report.html"], err = report.Design(spec, result); err != nil {
			return err
		}

		out := cmd.OutOrStdout()
		fmt.Fprintf(out, "%s\n\n", report.Headline(result))
		printTable(out, "  ", report.Recoveries(result))
		for _, note := range report.Notes(spec, result) {
			fmt.Fprintf(out, "\n%s\n", note)
		}
		fmt.Fprintln(out, "\nProven:")
		for _, claim := range report.Proof(spec, result) {
			fmt.Fprintln(out, " ", claim)
		}
		fmt.Fprintln(out)
		return cmp.Or(writeFolder(cmd, *dir, files), stopped)
	}
	return cmd
}
