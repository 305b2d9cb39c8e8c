package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/board"
	"example.com/ashinami/design"
	"example.com/ashinami/project"
	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
)

func designCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "design SPEC -o DIR",
		Short:   "Turn gaits into proven networks, Verilog, C and a report",
		Example: "  ashinami design examples/hexapod.yaml -o out\n  ashinami design examples/quadruped.yaml --board icebreaker -o robot",
		Args:    arguments(1),
	}
	dir := outputFlag(cmd)
	loadBoard := boardFlag(cmd)
	figures := figuresFlag(cmd)
	var options design.Options
	cmd.Flags().Float64Var(&options.Effort, "effort", 1, "multiply the work that the search may do by `N`")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "seed the search with `N`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(options.Effort > 0 && options.Effort <= design.MaxEffort) {
			return usageError(cmd, fmt.Errorf("--effort is above 0 and at most %.0f", design.MaxEffort))
		}
		b, err := loadBoard()
		if err != nil {
			return err
		}
		spec, err := project.LoadSpec(args[0])
		if err != nil {
			return err
		}
		return designSpec(cmd, spec, options, b, *dir, *figures)
	}
	return cmd
}

// designSpec writes a design that was interrupted too, if it had found one.
func designSpec(cmd *cobra.Command, spec *project.Spec, options design.Options, b *board.Board, dir string, figures []string) error {
	bar := startProgress(cmd.ErrOrStderr(), "designing")
	options.Progress = bar.set
	designed, stopped := design.Design(cmd.Context(), spec.Spec, options)
	bar.stop()
	if designed == nil {
		return fmt.Errorf("%s: %w", cmd.Flags().Arg(0), stopped)
	}
	terminal.Design(cmd.OutOrStdout(), spec.Spec, designed)
	cmd.Println()
	hardware, err := project.BuildController(designed.Network, spec.Robot, b)
	if err != nil {
		return err
	}
	printHardware(cmd, designed.Network.Name, hardware)
	page := report.Design(spec.Spec, designed)
	if hardware.Chip.Walk != nil {
		page.AddWalk(hardware.Chip.Walk)
	}
	if err := hardware.AddReport(page, figures...); err != nil {
		return err
	}
	return cmp.Or(writeResult(cmd, dir, hardware), stopped)
}
