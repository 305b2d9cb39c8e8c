package cli

import (
	"time"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/eda"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/project"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "verify DIR",
		Short:   "Simulate the Verilog in a folder against the Go model",
		Example: "  ashinami verify out\n  ashinami verify out --simulator verilator",
		Args:    arguments(1),
	}
	name := cmd.Flags().String("simulator", "", "icarus or verilator (default: whichever is installed and faster for the job)")
	dump := cmd.Flags().Bool("vcd", false, "also write the simulated signals to NAME.vcd in the folder")
	timeout := timeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := project.Open(cmd.Context(), args[0], waiting(cmd, args[0]))
		if err != nil {
			return err
		}
		defer folder.Close()
		if !*dump {
			folder.Close() // all that is needed has been read
		}
		simulator, err := chooseSimulator(*name)
		if err != nil {
			return err
		}
		ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		verdicts, err := folder.Verify(ctx, project.VerifyOptions{Simulator: simulator, Waveforms: *dump})
		for _, v := range verdicts {
			printChanges(cmd, v.Changes)
			if v.Passed {
				cmd.Printf("PASS: %s matches the model under %s, in %s that cover %s\n",
					v.Core.Path, v.Simulator.Command, prose.Count(v.Cycles, "cycle"), v.Core.Thorough.Covers)
			}
		}
		return err
	}
	return cmd
}

// chooseSimulator returns the zero value, which leaves the choice open, for no name.
func chooseSimulator(name string) (eda.Tool, error) {
	if name == "" {
		return eda.Tool{}, nil
	}
	names := []string{"icarus", "iverilog", "verilator"}
	i, err := diag.Choose("simulator", name, names)
	if names[i] == "verilator" {
		return eda.Verilator, err
	}
	return eda.Icarus, err
}

// timeoutFlag adds the flag that bounds the time of outside tools.
func timeoutFlag(cmd *cobra.Command) *time.Duration {
	return cmd.Flags().Duration("timeout", 30*time.Minute, "stop an outside tool after this long; 0 is never")
}
