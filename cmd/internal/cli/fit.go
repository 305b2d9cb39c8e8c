package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/fit"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/report"
)

func fitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit EXPERIMENT DATA.csv",
		Short: "Fit Rescorla-Wagner or RWDDM to observed responses",
		Example: `  ashinami fit examples/conditioning/licking.yaml examples/data/licking.csv
  ashinami fit examples/conditioning/licking.yaml examples/data/licking.csv --free beta_on,beta_off,lambda=0..20,baseline -o out/fit`,
		Args: arguments(2),
	}
	var options fit.Options
	cmd.Flags().StringSliceVar(&options.Free, "free", nil, "the `PARAMETERS` to fit, with any bounds: alpha.A,baseline,sigma=0.1..0.5 (default: "+
		strings.Join(fit.DefaultFree("rw"), ",")+" or "+strings.Join(fit.DefaultFree("rwddm"), ",")+", less any that a flag sets)")
	cmd.Flags().IntVar(&options.Starts, "starts", fit.DefaultStarts, "search from `N` starting points")
	cmd.Flags().BoolVar(&options.Average, "average", false, "where the data do not give a shuffled order, an outcome or a drawn duration, fit the mean over them")
	column := cmd.Flags().String("response", "response", "the `COLUMN` that holds the responses")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	output, experiment := reportFlags(cmd), addExperimentFlags(cmd)
	cmd.Flags().MarkHidden("subjects")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("subjects") {
			return usageError(cmd, errors.New("the data say how many subjects there are; remove --subjects"))
		}
		e, err := experiment.load(args[0], conditioning.Options{})
		if err != nil {
			return err
		}
		data, err := fit.LoadData(args[1], e, *column)
		if err != nil {
			return err
		}
		if options.Free == nil {
			options.Free = slices.DeleteFunc(fit.DefaultFree(e.Model), func(name string) bool { return cmd.Flags().Changed(parameterFlag(name)) })
		}
		bar := startProgress(cmd.ErrOrStderr(), "fitting")
		options.Progress = bar.set
		result, err := fit.Fit(cmd.Context(), e, data, options)
		if bar.stop(); err != nil {
			return fmt.Errorf("cannot fit %s: %w", args[1], err)
		}
		printRunaway(cmd, e)
		r := report.Fit(data, result)
		if !*asJSON {
			printReport(cmd.OutOrStdout(), r)
		} else if err := printJSON(cmd.OutOrStdout(), result); err != nil {
			return err
		}
		return output(func() (*report.Report, error) { return r, nil },
			outdir.Bytes(fittedFile, result.File()),
			outdir.Stream{Name: "estimates.csv", Write: result.WriteEstimates},
			outdir.Stream{Name: "predictions.csv", Write: func(w io.Writer) error { return result.WritePredictions(w, data) }})
	}
	return cmd
}
