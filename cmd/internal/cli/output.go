package cli

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/ashinami/project"
)

// outputFlag adds the required flag that names the folder for results.
func outputFlag(cmd *cobra.Command) *string {
	dir := cmd.Flags().StringP("output", "o", "", "the folder `DIR` to write to")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if *dir == "" {
			return usageError(cmd, errors.New("no folder was given; add -o DIR"))
		}
		return nil
	}
	return dir
}

// waiting returns the function that says why nothing is happening.
func waiting(cmd *cobra.Command, dir string) func() {
	return func() { cmd.PrintErrf("%s is in use by another ashinami; waiting for it to finish\n", dir) }
}

// result is a *project.Result or a *project.Hardware.
type result interface {
	Write(context.Context, project.Destination) (project.Changes, error)
}

// writeResult writes to a folder, and says what that did. The inputs are the command's arguments, and the files that
// its flags name.
func writeResult(cmd *cobra.Command, dir string, r result) error {
	inputs := slices.Clone(cmd.Flags().Args())
	for _, name := range []string{"board", "robot"} {
		if flag := cmd.Flag(name); flag != nil {
			inputs = append(inputs, flag.Value.String())
		}
	}
	changes, err := r.Write(cmd.Context(), project.Destination{Dir: dir, Inputs: inputs, Waiting: waiting(cmd, dir)})
	printChanges(cmd, changes)
	return err
}

func printChanges(cmd *cobra.Command, changes project.Changes) {
	for _, path := range changes.Written {
		cmd.Println("wrote", path)
	}
	for _, path := range changes.Removed {
		cmd.Println("removed", path)
	}
	for _, path := range changes.Edited {
		cmd.PrintErrf("warning: %s belongs to an earlier result, and was kept because it was edited\n", path)
	}
	if changes.Shards != "" {
		cmd.Println("removed the shards in", changes.Shards)
	}
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
