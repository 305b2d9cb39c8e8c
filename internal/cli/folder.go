package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/verilog"
)

// networkFile is the model in a folder of results.
const networkFile = "network.json"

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

// controllerFiles returns a network with its Verilog and test bench.
func controllerFiles(cmd *cobra.Command, net *network.Network) (outdir.Files, error) {
	core, err := verilog.Controller(net)
	if err != nil {
		return nil, err
	}
	if core.Name != net.Name {
		cmd.PrintErrf("%q cannot name a Verilog module, so the module is %s\n", net.Name, core.Name)
	}
	return outdir.Files{networkFile: net.File(), core.Name + ".v": core.Source, core.BenchName() + ".v": core.Bench()}, nil
}

func writeFolder(cmd *cobra.Command, dir string, files outdir.Files) error {
	if err := outdir.Write(dir, files); err != nil {
		return err
	}
	for _, name := range files.Names() {
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", filepath.Join(dir, name))
	}
	return nil
}

// folder is a core as design or build left it.
type folder struct {
	core   *verilog.Core
	path   string // of the Verilog
	source []byte // as it now stands
}

func openFolder(dir string) (folder, error) {
	net, err := network.Load(filepath.Join(dir, networkFile))
	if is[*fs.PathError](err) {
		return folder{}, fmt.Errorf("%w; give a folder that ashinami design or ashinami build wrote", err)
	} else if err != nil {
		return folder{}, err
	}
	var f folder
	if f.core, err = verilog.Controller(net); err != nil {
		return folder{}, err
	}
	f.path = filepath.Join(dir, f.core.Name+".v")
	if f.source, err = os.ReadFile(f.path); err != nil {
		return folder{}, fmt.Errorf("%w; write it again with ashinami build", err)
	}
	return f, nil
}
