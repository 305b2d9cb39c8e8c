package cli

import (
	"github.com/spf13/cobra"

	"example.com/ashinami/eda"
	"example.com/ashinami/papers"
	"example.com/ashinami/project"
	"example.com/ashinami/report/terminal"
)

func reproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reproduce -o DIR",
		Short:   "Recompute both papers' results, beside the printed ones",
		Example: "  ashinami reproduce -o papers",
		Args:    arguments(0),
	}
	dir, figures := outputFlag(cmd), figuresFlag(cmd)
	timeout := timeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		r, err := papers.Reproduce(ctx, func(step string) { cmd.PrintErrln("working on", step) })
		if err != nil {
			return err
		}
		files, err := project.Papers(r, *figures...)
		if err != nil {
			return err
		}
		terminal.Papers(cmd.OutOrStdout(), r)
		cmd.Println()
		return writeResult(cmd, *dir, files)
	}
	return cmd
}
