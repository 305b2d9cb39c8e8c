package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/ashinami/eda"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/report"
	"example.com/ashinami/study"
)

// shardsDir is the folder for a study's shards, within that for its results.
const shardsDir = "shards"

func sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep STUDY -o DIR [--slurm [-- SBATCH_OPTIONS]]",
		Short: "Run a census of networks, a grid of parameters or a study of circuit widths",
		Long:  "Run a study on this machine's cores, or on a Slurm cluster. A second run computes only the shards that are left.",
		Example: `  ashinami sweep examples/census.yaml -o out/census
  ashinami sweep examples/permutations.yaml -o out/rings --slurm -- --partition=short --time=10`,
	}
	dir, figures, timeout := outputFlag(cmd), figuresFlag(cmd), timeoutFlag(cmd)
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
		access := outdir.Writing
		if cmd.Flags().Changed("shard") {
			access = outdir.Sharing
		}
		out, folder, err := openStudy(cmd, s, *dir, access, false)
		if errors.Is(err, study.ErrOtherStudy) && *restart {
			out, folder, err = openStudy(cmd, s, *dir, outdir.Writing, true)
		}
		if errors.Is(err, study.ErrOtherStudy) {
			return fmt.Errorf("%w; choose another folder, or add --restart to discard them", err)
		} else if err != nil {
			return err
		}
		defer out.Unlock()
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
		return publish(cmd, out, folder, result, figures)
	}
	return cmd
}

// openStudy locks a folder, and opens the study's shards within it. A restart discards the earlier result with its shards.
func openStudy(cmd *cobra.Command, s *study.Study, dir string, access outdir.Access, restart bool) (*outdir.Folder, *study.Folder, error) {
	out, err := lockFolder(cmd, dir, access)
	if err != nil {
		return nil, nil, err
	}
	if restart {
		err = writeFiles(cmd, out, keeping(out, s.Inputs))
	}
	var folder *study.Folder
	if err == nil {
		folder, err = s.Open(filepath.Join(dir, shardsDir), restart)
	}
	if err != nil {
		out.Unlock()
		return nil, nil, err
	}
	return out, folder, nil
}

func compute(cmd *cobra.Command, folder *study.Folder, shards []int) (*study.Result, error) {
	bar := startProgress(cmd.ErrOrStderr(), "sweeping")
	defer bar.stop()
	if err := folder.Run(cmd.Context(), shards, bar.set); err != nil {
		return nil, err
	}
	return folder.Merge(cmd.Context())
}

// publish prints a study's summary, and writes its results in place of any others.
func publish(cmd *cobra.Command, out *outdir.Folder, folder *study.Folder, result *study.Result, figures *figureFormats) error {
	files := outdir.Files{}
	var r *report.Report
	var err error
	switch kind := folder.Kind.(type) {
	case *study.Census:
		maps.Copy(files, kind.Files(folder.Name, result.Tally))
		r = report.Census(folder.Name, kind, result.Tally)
	case *study.Grid:
		r, err = report.Grid(folder.Study, kind, result.Trends)
	case *study.Widths:
		maps.Copy(files, kind.Files(result.Circuits))
		r, err = report.Widths(folder.Name, kind, result.Circuits)
	}
	if err != nil {
		return err
	}
	if err := figures.addTo(files, r); err != nil {
		return err
	}
	var summary bytes.Buffer
	printReport(&summary, r)
	files["summary.txt"] = summary.Bytes()
	var table []outdir.Stream
	if name, _ := folder.Kind.Table(); name != "" {
		table = append(table, outdir.Stream{Name: name, Write: func(w io.Writer) error { return folder.WriteTable(cmd.Context(), w) }})
	}
	fmt.Fprintln(cmd.OutOrStdout(), &summary)
	return writeFiles(cmd, out, keeping(out, folder.Inputs), append(files.Streams(), table...)...)
}
