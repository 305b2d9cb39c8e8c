package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
)

// experimentFlags adds the flags that override an experiment's file, and returns the function that loads one.
func experimentFlags(cmd *cobra.Command) func(path string) (*conditioning.Experiment, error) {
	flags := cmd.Flags()
	flags.SortFlags = false
	model := flags.String("model", "", "the `MODEL`: "+strings.Join(conditioning.ModelNames(), ", ")+" (default: the file's, or rw)")
	seed := flags.Uint64("seed", 0, "seed the random numbers with `N` (default: the file's, or 1)")
	subjects := flags.Int("subjects", 0, "run `N` subjects in each group (default: the file's, or 1)")
	us := flags.String("us", "", "the `NAME` of the unconditioned stimulus in the trials (default US)")
	durations := flags.StringArray("durations", nil, "`SECONDS` for which stimuli are on: 5, or A=5,B=15..45")
	flagName := func(p conditioning.Parameter) string { return strings.ReplaceAll(p.Name, "_", "-") }
	values := mapped(conditioning.ParameterList, func(p conditioning.Parameter) *[]string {
		return flags.StringArray(flagName(p), nil, p.Meaning+" (`VALUE`)")
	})

	return func(path string) (*conditioning.Experiment, error) {
		options := conditioning.Options{US: strings.Trim(*us, "()")}
		if *model != "" {
			i, err := diag.Choose("model", *model, conditioning.ModelNames())
			if err != nil {
				return nil, err
			}
			options.Model = conditioning.ModelName(conditioning.ModelNames()[i])
		}
		e, err := conditioning.Load(path, options)
		if err != nil {
			return nil, err
		}
		if flags.Changed("seed") {
			e.Seed = *seed
		}
		if flags.Changed("subjects") {
			e.Subjects = *subjects
		}
		for _, text := range *durations {
			if !e.Model.Timed() {
				return nil, fmt.Errorf("model %s has no use for --durations; add --model rwddm", e.Model)
			}
			if err := e.SetDurations(text); err != nil {
				return nil, fmt.Errorf("--durations: %w", err)
			}
		}
		for i, p := range conditioning.ParameterList {
			for _, text := range *values[i] {
				if err = p.Belongs(e.Model); err == nil {
					err = e.Set(p.Name, text)
				}
				if err != nil {
					return nil, fmt.Errorf("--%s: %w", flagName(p), err)
				}
			}
		}
		return e, nil
	}
}
