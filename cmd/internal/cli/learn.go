package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/learn"
	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
)

func learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn EXPERIMENT",
		Short: "Run a conditioning experiment, from YAML or a calmr table",
		Example: `  ashinami learn examples/conditioning/acquisition.yaml
  ashinami learn examples/conditioning/calmr-blocking.csv --alpha A=0.5,B=0.2 --csv
  ashinami learn examples/conditioning/acquisition.yaml --subjects 1 --trace 1,80 --every 0.1`,
		Args: arguments(1),
	}
	asCSV := cmd.Flags().Bool("csv", false, "print CSV, with a row for each subject, trial and stimulus")
	traced := cmd.Flags().String("trace", "", "print CSV of the course of these `TRIALS`: 1,80,101-110 or all")
	every := cmd.Flags().Float64("every", 0, "`SECONDS` between the rows of a trace (default: every step)")
	output := addReportFlags(cmd)
	experiment := addExperimentFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !(*every >= 0) || *every > 0 && *traced == "" {
			return usageError(cmd, errors.New("--every takes a time above 0, and goes with --trace"))
		}
		e, err := experiment.load(args[0])
		if err != nil {
			return err
		}
		simulation, err := learn.New(e)
		if err != nil {
			return err
		}
		printRunaway(cmd, e)
		ctx, out := cmd.Context(), cmd.OutOrStdout()
		summarize := sync.OnceValues(func() ([]*conditioning.Summary, error) {
			bar := startProgress(cmd.ErrOrStderr(), "learning")
			defer bar.stop()
			simulation.Progress = bar.set
			return simulation.Summarize(ctx, report.Readings)
		})
		switch {
		case *traced != "":
			chosen, bad := parseTrialNumbers(*traced, e)
			if bad != nil {
				return usageError(cmd, bad)
			}
			err = simulation.WriteTraces(ctx, out, chosen, *every)
		case *asCSV:
			err = simulation.WriteTrials(ctx, out)
		default:
			var summaries []*conditioning.Summary
			summaries, err = summarize()
			if err == nil {
				terminal.Learning(out, e, summaries)
			}
		}
		if err != nil || !output.wanted() {
			return err
		}
		summaries, err := summarize()
		if err != nil {
			return err
		}
		page, err := report.Learning(ctx, simulation, summaries)
		if err != nil {
			return err
		}
		return output.writeReport(cmd, page)
	}
	return cmd
}

// parseTrialNumbers reads a list such as 1,80,101-110.
func parseTrialNumbers(text string, e *conditioning.Experiment) (func(trial int) bool, error) {
	if strings.EqualFold(text, "all") {
		return func(int) bool { return true }, nil
	}
	most := 0
	for _, g := range e.Groups {
		most = max(most, g.Trials())
	}
	var ranges [][2]int
	for part := range strings.SplitSeq(strings.ReplaceAll(text, " ", ""), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if first < 1 || last < first || last > most {
			return nil, fmt.Errorf("--trace cannot take %q; give trials from 1 to %d, as in 1,5-8", part, most)
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return func(trial int) bool {
		return slices.ContainsFunc(ranges, func(r [2]int) bool { return r[0] <= trial && trial <= r[1] })
	}, nil
}
