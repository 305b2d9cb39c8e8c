package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/ashinami/cmd/internal/slurm"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/study"
)

// submit has Slurm run this program on the folder's own copy of the study, so that the user's can be edited meanwhile.
func submit(ctx context.Context, cmd *cobra.Command, folder *study.Folder, shards []int, options []string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := filepath.Abs(folder.File())
	if err != nil {
		return err
	}
	batch := slurm.Batch{Name: folder.Name, Dir: filepath.Dir(file), Options: options}
	sweep := func(flags ...string) []string {
		return append([]string{program, "sweep", file, "-o", filepath.Dir(batch.Dir)}, flags...)
	}
	given := func(flag string) string { return "--" + flag + "=" + cmd.Flag(flag).Value.String() }
	array, err := batch.Array(ctx, shards, sweep(given("timeout"), "--shard"))
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Submitted %s as job array %s.\n", prose.Count(len(shards), "shard"), array.ID)
	merging := sweep("--merge")
	if cmd.Flags().Changed("figures") {
		merging = append(merging, given("figures"))
	}
	merge, err := batch.After(ctx, array, merging)
	if err != nil {
		return fmt.Errorf("%w\nOnce the array has ended, run this again with --merge in place of --slurm", err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Job %s will merge them into %s, and the logs go to %s.\n", merge.ID, filepath.Dir(folder.Dir), folder.Dir)
	return nil
}
