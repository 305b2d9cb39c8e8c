package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/outdir"
)

// experimentFlags override what an experiment's file says.
type experimentFlags struct {
	set        *pflag.FlagSet
	model, us  string
	seed       uint64
	subjects   int
	durations  []string
	parameters []*[]string // in the order of conditioning.ParameterList
}

func parameterFlag(name string) string { return strings.ReplaceAll(name, "_", "-") }

func addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	f := &experimentFlags{set: &pflag.FlagSet{}}
	f.set.StringVar(&f.model, "model", "", "the `MODEL`: "+strings.Join(conditioning.ModelNames(), ", ")+" (default: the file's)")
	f.set.Uint64Var(&f.seed, "seed", 0, "seed the random numbers with `N` (default: the file's, or 1)")
	f.set.IntVar(&f.subjects, "subjects", 0, "run `N` subjects in each group (default: the file's, or 1)")
	f.set.StringVar(&f.us, "us", "", "the `NAME` of the unconditioned stimulus in the trials (default US)")
	f.set.StringArrayVar(&f.durations, "durations", nil, "`SECONDS` for which stimuli are on: 5, or A=5,B=15..45")
	for _, p := range conditioning.ParameterList {
		f.parameters = append(f.parameters, f.set.StringArray(parameterFlag(p.Name), nil, "the `VALUE` of "+p.Name+": "+p.Meaning))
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

func (f *experimentFlags) load(path string, options conditioning.Options) (*conditioning.Experiment, error) {
	if options.US = f.us; f.model != "" {
		i, err := diag.Choose("model", f.model, conditioning.ModelNames())
		if err != nil {
			return nil, err
		}
		options.Model = conditioning.ModelName(conditioning.ModelNames()[i])
	}
	written := slices.Contains([]string{experimentFile, fittedFile}, filepath.Base(path)) && outdir.Intact(path)
	options.Stored = written && f.model == ""
	e, err := conditioning.Load(path, options)
	if err != nil {
		return nil, err
	}
	if f.set.Changed("seed") {
		e.Seed = f.seed
	}
	if f.set.Changed("subjects") {
		e.Subjects = f.subjects
	}
	for _, text := range f.durations {
		if !e.Model.Timed() {
			return nil, fmt.Errorf("model %s has no use for --durations; add --model rwddm", e.Model)
		}
		if err := e.SetDurations(text); err != nil {
			return nil, fmt.Errorf("--durations: %w", err)
		}
	}
	for i, p := range conditioning.ParameterList {
		for _, text := range *f.parameters[i] {
			if err = p.Affects(e.Model); err == nil {
				err = e.Set(p.Name, text)
			}
			if err != nil {
				return nil, fmt.Errorf("--%s: %w", parameterFlag(p.Name), err)
			}
		}
	}
	return e, nil
}

// printRunaway warns of a compound that has no equilibrium, and that the user has chosen to run.
func printRunaway(cmd *cobra.Command, e *conditioning.Experiment) {
	if err := e.Runaway(); err != nil {
		cmd.PrintErrf("warning: %v\n", err)
	}
}
