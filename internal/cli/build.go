package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/ashinami/network"
)

func buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "build NETWORK -o DIR",
		Short:   "Compile a network to Verilog, with a test bench",
		Example: "  ashinami build examples/anzai.json -o out",
		Args:    arguments(1),
	}
	dir := outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		net, err := network.Load(args[0])
		if err != nil {
			return err
		}
		if err := checkOrbits(args[0], net); err != nil {
			return err
		}
		files, err := controllerFiles(cmd, net)
		if err != nil {
			return err
		}
		if sameFile(args[0], filepath.Join(*dir, networkFile)) {
			delete(files, networkFile)
		}
		return writeFolder(cmd, *dir, files)
	}
	return cmd
}

// checkOrbits fails if a mode does not generate the orbit that its file declares.
func checkOrbits(path string, net *network.Network) error {
	for _, mode := range net.Modes {
		if err := mode.CheckOrbit(); err != nil {
			return failedCheck{fmt.Errorf("%s: %w", path, err)}
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
