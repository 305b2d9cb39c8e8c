package cli

import (
	"cmp"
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
	fittedFile     = "fitted.yaml"
	boardFile      = "board.yaml"
)

// built is a core as design or build left it.
type built struct {
	core   *verilog.Core
	path   string // of the Verilog
	source []byte // as it now stands
}

// openFolder locks a folder that design or build wrote, and returns the core of each model in it.
func openFolder(cmd *cobra.Command, dir string) (*outdir.Folder, []built, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, nil, noModel(dir)
	}
	f, err := lockFolder(cmd, dir, outdir.Reading)
	if err != nil {
		return nil, nil, err
	}
	cores, err := loadCores(f)
	if err != nil {
		f.Unlock()
		return nil, nil, err
	}
	return f, cores, nil
}

func noModel(dir string) error {
	return fmt.Errorf("%s has no %s or %s; give a folder that ashinami design or ashinami build wrote", dir, networkFile, experimentFile)
}

// loadCores leaves out a model that is the user's own, such as an edited one of an earlier result, if the present
// result has another.
func loadCores(f *outdir.Folder) (cores []built, err error) {
	var others []built
	var fault error
	for _, model := range []struct {
		file string
		load func(path string) (*verilog.Core, error)
	}{{networkFile, loadController}, {experimentFile, loadLearner}} {
		core, err := model.load(filepath.Join(f.Dir, model.file))
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil && f.Recorded(model.file):
			return nil, err
		case err != nil:
			fault = err
		case f.Recorded(core.Name+".v") || f.Recorded(model.file):
			cores = append(cores, built{core: core})
		default:
			others = append(others, built{core: core})
		}
	}
	if cores == nil && (others == nil || fault != nil) {
		return nil, cmp.Or(fault, noModel(f.Dir))
	} else if cores == nil {
		cores = others
	}
	for i := range cores {
		b := &cores[i]
		b.path = filepath.Join(f.Dir, b.core.Name+".v")
		if b.source, err = os.ReadFile(b.path); err != nil {
			return nil, fmt.Errorf("%w; write it again with ashinami build", err)
		}
	}
	return cores, nil
}

func loadController(path string) (*verilog.Core, error) {
	net, err := network.Load(path)
	if err != nil {
		return nil, err
	}
	return verilog.Controller(net)
}

func loadLearner(path string) (*verilog.Core, error) {
	e, err := conditioning.Load(path, conditioning.Options{Stored: true})
	if err != nil {
		return nil, err
	}
	return verilog.Learner(e)
}
