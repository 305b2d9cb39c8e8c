// Package cli is the ashinami command: flags in, text and files out.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/ashinami/board"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/report"
)

// Main runs the command line, and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)                            // a second Ctrl-C ends the process at once
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe is then an error, and leaves time to clear up

	out := bufio.NewWriterSize(os.Stdout, 1<<16)
	root := rootCommand(out)
	err := cmp.Or(root.ExecuteContext(ctx), out.Flush())
	if err == nil {
		return succeeded
	}
	status, message := diagnose(ctx, err)
	fmt.Fprintln(os.Stderr, "ashinami:", message)
	return status
}

func rootCommand(out io.Writer) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "ashinami",
		Short:         "Turn wanted behaviour into tiny neural circuits, prove them, and compile them to Verilog",
		Example:       "  ashinami examples -o examples\n  ashinami design examples/hexapod.yaml -o out",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if build, known := debug.ReadBuildInfo(); known {
		root.Version = cmp.Or(build.Main.Version, "(devel)")
	}
	root.SetOut(out)
	root.SetFlagErrorFunc(usageError)
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
			completeFlags(cmd)
		}
	}
	group("Gaits and networks", designCommand(), gaitsCommand(), analyzeCommand(), proveCommand(), runCommand(), exportCommand(), walkCommand())
	group("Learning", learnCommand(), fitCommand())
	group("Hardware", buildCommand(), verifyCommand(), synthCommand())
	group("Studies", sweepCommand(), reproduceCommand())
	root.AddCommand(examplesCommand(), schemaCommand())
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(ashinami completion bash)"
	return root
}

// completeFlags tells the shell the values of those flags that have few.
func completeFlags(cmd *cobra.Command) {
	choices := map[string][]string{
		"model":     conditioning.ModelNames(),
		"figures":   report.Formats,
		"simulator": {"icarus", "verilator"},
		"board":     board.Names(),
	}
	for _, p := range conditioning.AllParameters() {
		if p.Choices != nil {
			choices[parameterFlag(p.Name)] = p.Choices
		}
	}
	for flag, values := range choices {
		if cmd.Flags().Lookup(flag) != nil {
			cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveDefault))
		}
	}
	if cmd.Flags().Lookup("output") != nil {
		cmd.MarkFlagDirname("output")
	}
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
