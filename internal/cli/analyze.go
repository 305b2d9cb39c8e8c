package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze NETWORK",
		Aliases: []string{"analyse"},
		Short:   "Find every orbit, its basin, and what a switch or a flipped bit does",
		Example: "  ashinami analyze examples/anzai.json\n  ashinami analyze out/network.json --json",
		Args:    arguments(1),
	}
	var options orbit.Options
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.Flags().IntVar(&options.List, "list", orbit.DefaultList, "list at most `N` orbits for a mode, and N states for an orbit")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.List < 1 {
			return usageError(cmd, fmt.Errorf("--list is at least 1, not %d", options.List))
		}
		net, err := network.Load(args[0])
		if err != nil {
			return err
		}
		modes, err := orbit.Analyze(cmd.Context(), net, options)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if *asJSON {
			if err := printJSON(cmd.OutOrStdout(), analysisJSON(net, modes)); err != nil {
				return err
			}
		} else {
			printAnalysis(cmd.OutOrStdout(), net, modes)
		}
		return checkOrbits(args[0], net)
	}
	return cmd
}
