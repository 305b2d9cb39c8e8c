package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/fit"
	"example.com/ashinami/project"
	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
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
		usualFree()+", less any that a flag sets)")
	cmd.Flags().IntVar(&options.Starts, "starts", fit.DefaultStarts, "search from `N` starting points")
	cmd.Flags().BoolVar(&options.Average, "average", false, "where the data do not give a shuffled order, an outcome or a drawn duration, fit the mean over them")
	column := cmd.Flags().String("response", "response", "the `COLUMN` that holds the responses")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	output := addReportFlags(cmd)
	experiment := addExperimentFlags(cmd)
	cmd.Flags().MarkHidden("subjects")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("subjects") {
			return usageError(cmd, errors.New("the data say how many subjects there are; remove --subjects"))
		}
		e, err := experiment.load(args[0])
		if err != nil {
			return err
		}
		data, err := fit.LoadData(args[1], e, *column)
		if err != nil {
			return err
		}
		if options.Free == nil {
			isSet := func(name string) bool { return cmd.Flags().Changed(parameterFlag(name)) }
			options.Free = slices.DeleteFunc(slices.Clone(e.Model.Free), isSet)
		}
		bar := startProgress(cmd.ErrOrStderr(), "fitting")
		options.Progress = bar.set
		result, err := fit.Fit(cmd.Context(), e, data, options)
		bar.stop()
		if err != nil {
			return fmt.Errorf("cannot fit %s: %w", args[1], err)
		}
		printRunaway(cmd, e)
		if !*asJSON {
			terminal.Report(cmd.OutOrStdout(), report.Fit(data, result))
		} else if err := printJSON(cmd.OutOrStdout(), result); err != nil {
			return err
		}
		if !output.wanted() {
			return nil
		}
		files, err := project.Fit(data, result, *output.figures...)
		if err != nil {
			return err
		}
		return output.write(cmd, files)
	}
	return cmd
}

// usualFree lists the parameters that each model has fitted by default.
func usualFree() string {
	var lists []string
	for _, model := range conditioning.Models() {
		if model.Free != nil {
			lists = append(lists, strings.Join(model.Free, ","))
		}
	}
	return strings.Join(lists, " or ")
}
