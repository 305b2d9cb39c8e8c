package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/orbit"
	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze NETWORK",
		Aliases: []string{"analyse"},
		Short:   "Find every orbit of a network file or a .bnet file, with its basin",
		Example: "  ashinami analyze examples/anzai.json\n  ashinami analyze examples/repressilator.bnet --fix inducer=0 --json",
		Args:    arguments(1),
	}
	var options orbit.Options
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	exhaustive := cmd.Flags().Bool("exhaustive", false, fmt.Sprintf("follow every state, which is the default up to %d nodes", orbit.AutomaticNeurons))
	search := cmd.Flags().Bool("sat", false, "find the orbits alone, by SAT, which is the default beyond that")
	cmd.MarkFlagsMutuallyExclusive("exhaustive", "sat")
	cmd.Flags().IntVar(&options.List, "list", 0, fmt.Sprintf("list at most `N` orbits for a mode, and N states for an orbit (default %d, or %d if it is stopped)", orbit.DefaultList, orbit.UnfinishedList))
	fixed := addFixFlag(cmd)
	limits := addLimitFlags(cmd)
	output := addReportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("list") && options.List < 1 || options.List > 1<<24 {
			return usageError(cmd, fmt.Errorf("--list is from 1 to %d, not %d", 1<<24, options.List))
		}
		if *exhaustive {
			options.Method = orbit.Exhaustive
		} else if *search {
			options.Method = orbit.Search
		}
		ctx, cancel, err := limits.start(cmd)
		if err != nil {
			return err
		}
		defer cancel()
		net, err := fixed.load(cmd, args[0])
		if err != nil {
			return err
		}
		bar := startProgress(cmd.ErrOrStderr(), "analysing")
		options.Progress = bar.set
		options.Memory = limits.memory()
		modes, stopped := orbit.Analyze(ctx, net, options)
		bar.stop()
		if modes == nil {
			return fmt.Errorf("%s: %w", args[0], stopped)
		}
		if !*asJSON {
			terminal.Analysis(cmd.OutOrStdout(), net, modes)
		} else if err := report.WriteAnalysisJSON(cmd.OutOrStdout(), net, modes); err != nil {
			return err
		}
		if output.wanted() {
			if err := output.writeReport(cmd, report.Analysis(net, modes)); err != nil {
				return err
			}
		}
		for _, mode := range modes {
			if !mode.Finished || mode.StoppedBy == orbit.TimeLimit || mode.StoppedBy == orbit.Interrupt {
				return failedCheck{fmt.Errorf("%s: the analysis of mode %s is incomplete, as it was stopped by %s", args[0], mode.Name, limits.explain(mode.StoppedBy))}
			}
		}
		return checkOrbits(args[0], net)
	}
	return cmd
}
