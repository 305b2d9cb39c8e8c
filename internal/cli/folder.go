package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/verilog"
)

// The models and the board in a folder of results.
const (
	networkFile    = "network.json"
	experimentFile = "experiment.yaml"
	boardFile      = "board.yaml"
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

func writeFolder(cmd *cobra.Command, dir string, files outdir.Files, streams ...outdir.Stream) error {
	if err := outdir.Write(dir, files, streams...); err != nil {
		return err
	}
	for _, name := range append(files.Names(), mapped(streams, func(s outdir.Stream) string { return s.Name })...) {
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", filepath.Join(dir, name))
	}
	return nil
}

// built is a core as design or build left it.
type built struct {
	core   *verilog.Core
	path   string // of the Verilog
	source []byte // as it now stands
}

// openFolder returns the core of each model in a folder.
func openFolder(dir string) (cores []built, err error) {
	for _, load := range []func(string) (*verilog.Core, error){loadController, loadLearner} {
		core, err := load(dir)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		b := built{core: core, path: filepath.Join(dir, core.Name+".v")}
		if b.source, err = os.ReadFile(b.path); err != nil {
			return nil, fmt.Errorf("%w; write it again with ashinami build", err)
		}
		cores = append(cores, b)
	}
	if cores == nil {
		return nil, fmt.Errorf("%s has no %s or %s; give a folder that ashinami design or ashinami build wrote", dir, networkFile, experimentFile)
	}
	return cores, nil
}

func loadController(dir string) (*verilog.Core, error) {
	net, err := network.Load(filepath.Join(dir, networkFile))
	if err != nil {
		return nil, err
	}
	return verilog.Controller(net)
}

func loadLearner(dir string) (*verilog.Core, error) {
	e, err := conditioning.Load(filepath.Join(dir, experimentFile), conditioning.Options{Built: true})
	if err != nil {
		return nil, err
	}
	return verilog.Learner(e)
}
