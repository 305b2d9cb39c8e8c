package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/project"
)

// experimentFlags override what an experiment's file says.
type experimentFlags struct {
	set        *pflag.FlagSet
	model, us  string
	seed       uint64
	subjects   int
	durations  []string
	parameters map[string]*[]string // by name
}

func parameterFlag(name string) string { return strings.ReplaceAll(name, "_", "-") }

func addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	f := &experimentFlags{set: &pflag.FlagSet{}, parameters: map[string]*[]string{}}
	f.set.StringVar(&f.model, "model", "", "the `MODEL`: "+strings.Join(conditioning.ModelNames(), ", ")+" (default: the file's)")
	f.set.Uint64Var(&f.seed, "seed", 0, "seed the random numbers with `N` (default: the file's, or 1)")
	f.set.IntVar(&f.subjects, "subjects", 0, "run `N` subjects in each group (default: the file's, or 1)")
	f.set.StringVar(&f.us, "us", "", "the `NAME` of the unconditioned stimulus in the trials (default US)")
	f.set.StringArrayVar(&f.durations, "durations", nil, "`SECONDS` for which stimuli are on: 5, or A=5,B=15..45")
	for _, p := range conditioning.AllParameters() {
		f.parameters[p.Name] = f.set.StringArray(parameterFlag(p.Name), nil, "the `VALUE` of "+p.Name+": "+p.Meaning)
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().AddFlagSet(f.set)
	return f
}

// given returns the name of one of the flags that was used, or "".
func (f *experimentFlags) given() (name string) {
	f.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			name = flag.Name
		}
	})
	return name
}

// load reads an experiment, under the flags.
func (f *experimentFlags) load(path string) (*conditioning.Experiment, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	e, err := project.LoadExperiment(path, options)
	if err != nil {
		return nil, err
	}
	return e, f.apply(e)
}

// options has the flags that affect how a file is read.
func (f *experimentFlags) options() (options conditioning.Options, err error) {
	options.US = f.us
	if f.model != "" {
		options.Model, err = conditioning.FindModel(f.model)
	}
	return options, err
}

// apply gives an experiment the values of the other flags.
func (f *experimentFlags) apply(e *conditioning.Experiment) error {
	if f.set.Changed("seed") {
		e.Seed = f.seed
	}
	if f.set.Changed("subjects") {
		e.Subjects = f.subjects
	}
	for _, text := range f.durations {
		if !e.Model.Timed {
			return fmt.Errorf("model %s has no use for --durations; add --model %s", e.Model, conditioning.DefaultTimed())
		}
		if err := e.SetDurations(text); err != nil {
			return fmt.Errorf("--durations: %w", err)
		}
	}
	for _, p := range conditioning.AllParameters() {
		for _, text := range *f.parameters[p.Name] {
			if err := e.Set(p.Name, text); err != nil {
				return fmt.Errorf("--%s: %w", parameterFlag(p.Name), err)
			}
		}
	}
	return nil
}

// printRunaway warns of a compound that has no equilibrium, and that the user has chosen to run.
func printRunaway(cmd *cobra.Command, e *conditioning.Experiment) {
	if err := e.Runaway(); err != nil {
		cmd.PrintErrf("warning: %v\n", err)
	}
}
