package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/ashinami/eda"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/project"
	"example.com/ashinami/report/terminal"
	"example.com/ashinami/study"
)

func sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep STUDY -o DIR [--slurm [-- SBATCH_OPTIONS]]",
		Short: "Run a census of networks, a grid of parameters or a study of circuit widths",
		Long:  "Run a study on this machine's cores, or on a Slurm cluster. A second run computes only the shards that are left.",
		Example: `  ashinami sweep examples/census.yaml -o out/census
  ashinami sweep examples/permutations.yaml -o out/rings --slurm -- --partition=short --time=10`,
	}
	dir := outputFlag(cmd)
	figures := figuresFlag(cmd)
	timeout := timeoutFlag(cmd)
	onSlurm := cmd.Flags().Bool("slurm", false, "submit the shards as a job array, and a merge after it")
	shard := cmd.Flags().Int("shard", 0, "compute only shard `N`, counting from 0")
	mergeOnly := cmd.Flags().Bool("merge", false, "only merge the shards, and fail if any cannot be used")
	restart := cmd.Flags().Bool("restart", false, "discard the shards of another study in the folder")
	cmd.MarkFlagsMutuallyExclusive("slurm", "shard", "merge")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if *onSlurm && cmd.ArgsLenAtDash() >= 0 {
			args = args[:cmd.ArgsLenAtDash()]
		}
		return arguments(1)(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := study.Load(args[0])
		if err != nil {
			return err
		}
		if widths, synthesises := s.Kind.(*study.Widths); synthesises {
			widths.Timeout = *timeout
		}
		options := project.SweepOptions{Shared: cmd.Flags().Changed("shard"), Restart: *restart, Waiting: waiting(cmd, *dir)}
		sweep, err := project.OpenSweep(cmd.Context(), s, *dir, options)
		if errors.Is(err, study.ErrOtherStudy) {
			return fmt.Errorf("%w; choose another folder, or add --restart to discard them", err)
		} else if err != nil {
			return err
		}
		defer sweep.Close()
		printChanges(cmd, sweep.Discarded)
		folder := sweep.Shards
		if cmd.Flags().Changed("shard") {
			return folder.Run(cmd.Context(), []int{*shard}, nil)
		}
		result, err := folder.Merge(cmd.Context())
		if faults, unfinished := errors.AsType[study.Faults](err); unfinished && !*mergeOnly {
			if len(faults[study.Missing]) < s.Shards {
				cmd.PrintErrf("Resuming with %d of %s, as %v.\n", len(faults.Shards()), prose.Count(s.Shards, "shard"), faults)
			}
			if *onSlurm {
				ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
				defer cancel()
				return submit(ctx, cmd, folder, faults.Shards(), args[1:])
			}
			result, err = compute(cmd, folder, faults.Shards())
		}
		if is[study.Faults](err) {
			return failedCheck{fmt.Errorf("%s: %w; run or submit the study again, which computes only those", folder.Dir, err)}
		} else if err != nil {
			return err
		}
		page, changes, err := sweep.Publish(cmd.Context(), result, *figures...)
		if page != nil {
			terminal.Report(cmd.OutOrStdout(), page)
			cmd.Println()
		}
		printChanges(cmd, changes)
		return err
	}
	return cmd
}

func compute(cmd *cobra.Command, folder *study.Folder, shards []int) (*study.Result, error) {
	bar := startProgress(cmd.ErrOrStderr(), "sweeping")
	defer bar.stop()
	if err := folder.Run(cmd.Context(), shards, bar.set); err != nil {
		return nil, err
	}
	return folder.Merge(cmd.Context())
}
