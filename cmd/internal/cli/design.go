package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/board"
	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/report"
	"example.com/ashinami/robot"
)

func designCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "design SPEC -o DIR",
		Short:   "Turn gaits into proven networks, Verilog, C and a report",
		Example: "  ashinami design examples/hexapod.yaml -o out\n  ashinami design examples/quadruped.yaml --board icebreaker -o robot",
		Args:    arguments(1),
	}
	dir, loadBoard, figures := outputFlag(cmd), boardFlag(cmd), figuresFlag(cmd)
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
		return designSpec(cmd, args[0], *dir, options, b, figures)
	}
	return cmd
}

func designSpec(cmd *cobra.Command, path, dir string, options design.Options, b *board.Board, figures *figureFormats) error {
	spec, err := gait.Load(path)
	if err != nil {
		return err
	}
	r, err := robot.Load(path, spec.Outline())
	if err != nil {
		return err
	}
	bar := startProgress(cmd.ErrOrStderr(), "designing")
	options.Progress = bar.set
	result, stopped := design.Design(cmd.Context(), spec, options)
	if bar.stop(); result == nil {
		return fmt.Errorf("%s: %w", path, stopped)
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
	files, err := robotFiles(cmd, result.Network, r, b)
	if err != nil {
		return err
	}
	if err := figures.addTo(files, report.Design(spec, result)); err != nil {
		return err
	}
	return cmp.Or(writeResult(cmd, dir, nil, files.Streams()...), stopped)
}
