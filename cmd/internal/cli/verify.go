package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/eda"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/verilog"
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
		folder, cores, err := openFolder(cmd, args[0])
		if err != nil {
			return err
		}
		if *dump {
			defer folder.Unlock()
		} else {
			folder.Unlock() // all that is needed has been read
		}
		ctx, cancel := eda.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		for _, b := range cores {
			simulator, err := chooseSimulator(*name, b.core.Thorough)
			if err != nil {
				return err
			}
			var waveform *eda.Waveform
			if *dump {
				waveform = new(eda.Waveform)
			}
			cycles, err := eda.Simulate(ctx, simulator, b.core, b.source, b.core.Thorough, waveform)
			if *dump && (err == nil || is[*verilog.Mismatch](err)) {
				err = errors.Join(err, writeFiles(cmd, folder, outdir.All, outdir.Bytes(b.core.Name+".vcd", waveform.VCD(b.core))))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", b.path, err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "PASS: %s matches the model under %s, in %s that cover %s\n",
				b.path, simulator.Command, prose.Count(cycles, "cycle"), b.core.Thorough.Covers)
		}
		return nil
	}
	return cmd
}

func chooseSimulator(name string, test verilog.Test) (eda.Tool, error) {
	if name == "" {
		return eda.SimulatorFor(test), nil
	}
	i, err := diag.Choose("simulator", name, []string{"icarus", "iverilog", "verilator"})
	return []eda.Tool{eda.Icarus, eda.Icarus, eda.Verilator}[i], err
}

// timeoutFlag adds the flag that bounds the time of outside tools.
func timeoutFlag(cmd *cobra.Command) *time.Duration {
	return cmd.Flags().Duration("timeout", 30*time.Minute, "stop an outside tool after this long; 0 is never")
}
