// Package cli is the ashinami command: flags in, text and files out.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/ashinami/design"
	"example.com/ashinami/eda"
	"example.com/ashinami/verilog"
)

// The exit statuses.
const (
	succeeded   = 0
	checkFailed = 1
	badInput    = 2
	interrupted = 130
)

// Main runs the command line, and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	out := bufio.NewWriterSize(os.Stdout, 1<<16)
	root := rootCommand()
	root.SetOut(out)
	err := root.ExecuteContext(ctx)
	if flushErr := out.Flush(); err == nil {
		err = flushErr
	}
	switch {
	case err == nil:
		return succeeded
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "ashinami: interrupted")
		return interrupted
	}
	if missing, ok := err.(*fs.PathError); ok {
		err = fmt.Errorf("%s: %w", missing.Path, missing.Err)
	}
	if is[*eda.TimeoutError](err) {
		err = failedCheck{fmt.Errorf("%w; raise --timeout if it needs longer", err)}
	}
	fmt.Fprintln(os.Stderr, "ashinami:", err)
	if is[failedCheck](err) || is[*design.Unmet](err) || is[*verilog.Mismatch](err) || is[*eda.ToolError](err) {
		return checkFailed
	}
	return badInput
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// failedCheck marks an error as a requirement that does not hold.
type failedCheck struct{ error }

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "ashinami",
		Short:         "Turn wanted behaviour into tiny neural circuits, prove them, and compile them to Verilog",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(designCommand(), gaitsCommand(), analyzeCommand(), proveCommand(), runCommand(), exportCommand(), learnCommand(), fitCommand(),
		buildCommand(), verifyCommand(), synthCommand(), sweepCommand(), reproduceCommand())
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s (see %s --help)", err, cmd.UseLine(), cmd.CommandPath())
}

// arguments checks the number of a command's arguments.
func arguments(count int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := cobra.ExactArgs(count)(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}
