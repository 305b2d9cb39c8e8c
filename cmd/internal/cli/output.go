package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/ashinami/examples"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/report"
	"example.com/ashinami/study"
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

func lockFolder(cmd *cobra.Command, dir string, access outdir.Access) (*outdir.Folder, error) {
	return outdir.Lock(cmd.Context(), dir, access, func() { cmd.PrintErrf("%s is in use by another ashinami; waiting for it to finish\n", dir) })
}

// inputPaths lists the files that a command has read: its arguments, and those that its flags name.
func inputPaths(cmd *cobra.Command) []string {
	paths := slices.Clone(cmd.Flags().Args())
	for _, name := range []string{"board", "robot"} {
		if flag := cmd.Flag(name); flag != nil {
			paths = append(paths, flag.Value.String())
		}
	}
	return paths
}

// keeping returns the test for the files that outlast any result in a folder: the examples, which are the user's to
// work from, and the inputs.
func keeping(f *outdir.Folder, inputs []string) func(name string) bool {
	return func(name string) bool {
		isExample := func(example string) bool { return path.Base(example) == name }
		isInput := func(input string) bool { return sameFile(input, filepath.Join(f.Dir, name)) }
		return slices.ContainsFunc(examples.Names(), isExample) || slices.ContainsFunc(inputs, isInput)
	}
}

// resultFile returns the name of the file of a folder's result that is at a path, or "".
func resultFile(f *outdir.Folder, path string) string {
	name := filepath.Base(path)
	if f.Recorded(name) && !keeping(f, nil)(name) && sameFile(path, filepath.Join(f.Dir, name)) {
		return name
	}
	return ""
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func isReportFile(name string) bool {
	figure, _ := filepath.Match(report.FigurePattern, name)
	return figure || name == "report.html"
}

// outdating returns, for a command that was given a file of a folder's result, the test for the others that it outdates.
type outdating func(f *outdir.Folder, given string) func(name string) bool

// writeResult puts a command's files in a folder, in place of the result that was there. A command that works on a
// file of that result adds to it instead, if outdates is not nil.
func writeResult(cmd *cobra.Command, dir string, outdates outdating, streams ...outdir.Stream) error {
	f, err := lockFolder(cmd, dir, outdir.Writing)
	if err != nil {
		return err
	}
	defer f.Unlock()
	inputs := inputPaths(cmd)
	lasts := keeping(f, inputs)
	if outdates != nil && resultFile(f, inputs[0]) != "" {
		outdated := outdates(f, resultFile(f, inputs[0]))
		return writeFiles(cmd, f, func(name string) bool { return lasts(name) || !outdated(name) }, streams...)
	}
	if err := writeFiles(cmd, f, lasts, streams...); err != nil {
		return err
	}
	shards := filepath.Join(dir, shardsDir)
	if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(filepath.Dir(input), shards) }) {
		return nil
	}
	found, err := study.Discard(context.WithoutCancel(cmd.Context()), shards)
	if found && err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), "removed the shards in", shards)
	}
	return err
}

// writeFiles is Folder.Write, and says what it did.
func writeFiles(cmd *cobra.Command, f *outdir.Folder, keep func(name string) bool, streams ...outdir.Stream) error {
	left, err := f.Write(keep, streams...)
	if err != nil {
		return err
	}
	for _, s := range streams {
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", filepath.Join(f.Dir, s.Name))
	}
	for _, name := range left.Removed {
		fmt.Fprintln(cmd.OutOrStdout(), "removed", filepath.Join(f.Dir, name))
	}
	for _, name := range left.Edited {
		cmd.PrintErrf("warning: %s belongs to an earlier result, and was kept because it was edited\n", filepath.Join(f.Dir, name))
	}
	return nil
}
