package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/eda"
	"example.com/ashinami/internal/prose"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "verify DIR",
		Short:   "Simulate the Verilog in a folder against the Go model",
		Example: "  ashinami verify out\n  ashinami verify out --simulator verilator",
		Args:    arguments(1),
	}
	name := cmd.Flags().String("simulator", "", "icarus or verilator (default: the first that is installed)")
	limited := timeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		simulator, err := chooseSimulator(*name)
		if err != nil {
			return err
		}
		f, err := openFolder(args[0])
		if err != nil {
			return err
		}
		ctx, cancel := limited()
		defer cancel()
		cycles, err := eda.Verify(ctx, simulator, f.core, f.source)
		if err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "PASS: %s matches the model under %s, in %s that cover %s\n",
			f.path, simulator.Command, prose.Count(cycles, "cycle"), f.core.Thorough.Covers)
		return nil
	}
	return cmd
}

func chooseSimulator(name string) (eda.Tool, error) {
	if name != "" {
		i, err := diag.Choose("simulator", name, []string{"icarus", "iverilog", "verilator"})
		return []eda.Tool{eda.Icarus, eda.Icarus, eda.Verilator}[i], err
	}
	if eda.Icarus.Find() != nil && eda.Verilator.Find() == nil {
		return eda.Verilator, nil
	}
	return eda.Icarus, nil
}

// timeoutFlag adds the flag that bounds the time of outside tools, and returns a maker of contexts that obey it.
func timeoutFlag(cmd *cobra.Command) func() (context.Context, context.CancelFunc) {
	limit := cmd.Flags().Duration("timeout", 30*time.Minute, "stop an outside tool after this long")
	return func() (context.Context, context.CancelFunc) {
		return context.WithTimeoutCause(cmd.Context(), *limit, failedCheck{fmt.Errorf("it had not finished after %v; raise --timeout if it needs longer", *limit)})
	}
}
