package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.com/ashinami/eda"
	"example.com/ashinami/internal/prose"
)

func synthCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "synth DIR",
		Short:   "Count the LUTs and flip-flops that the Verilog in a folder takes",
		Example: "  ashinami synth out",
		Args:    arguments(1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON, with every kind of cell")
	limited := timeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		f, err := openFolder(args[0])
		if err != nil {
			return err
		}
		ctx, cancel := limited()
		defer cancel()
		families := []eda.Family{eda.Series7, eda.ICE40}
		costs := make([]eda.Cost, len(families))
		var group errgroup.Group
		for i, family := range families {
			group.Go(func() (err error) {
				costs[i], err = eda.Synthesize(ctx, family, f.core.Name, f.source)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}

		out := cmd.OutOrStdout()
		if *asJSON {
			return printJSON(out, map[string]eda.Cost{"xc7": costs[0], "ice40": costs[1]})
		}
		fmt.Fprintf(out, "%s, mapped by %s:\n", f.path, costs[0].Tool)
		var rows [][]string
		for i, family := range families {
			rows = append(rows, []string{family.Name, fmt.Sprintf("%s of %d inputs", prose.Count(costs[i].LUTs, "LUT"), family.LUTSize),
				prose.Count(costs[i].FlipFlops, "flip-flop")})
		}
		printTable(out, "  ", rows)
		return nil
	}
	return cmd
}
