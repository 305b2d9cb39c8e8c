package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/verilog"
)

// Contents is the hardware that a folder holds.
type Contents int

// The contents.
const (
	Controller Contents = iota
	Learner
	Walker    // a controller, and the learner that gives it caution
	Unrelated // a controller and a learner that were built apart
)

// Folder is hardware on disk. It is locked against other writers until it is closed.
type Folder struct {
	Dir   string
	Holds Contents
	// Cores has any controller first.
	Cores []*Core

	locked *outdir.Folder // nil once it is closed
}

// Core is what a model in a folder compiles to, beside the Verilog that the folder has for it.
type Core struct {
	*verilog.Core
	Path string
	// OnDisk is the Verilog at Path as it now stands, which a user may have edited.
	OnDisk []byte
}

// Open reads the models in a folder that hardware was written to. Waiting, if not nil, is called if another process
// has to finish with the folder first.
func Open(ctx context.Context, dir string, waiting func()) (*Folder, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, noModel(dir)
	}
	locked, err := outdir.Lock(ctx, dir, outdir.Reading, waiting)
	if err != nil {
		return nil, err
	}
	f := &Folder{Dir: dir, locked: locked}
	if err := f.read(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close frees the folder for others. What was read stays valid, and a second call does nothing.
func (f *Folder) Close() {
	if f.locked != nil {
		f.locked.Unlock()
		f.locked = nil
	}
}

var errClosed = errors.New("the folder is closed, and so cannot be written to")

func noModel(dir string) error {
	return fmt.Errorf("%s has no %s or %s; give a folder that ashinami design or ashinami build wrote", dir, NetworkFile, ExperimentFile)
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

func (f *Folder) read() error {
	controller, learner, err := f.chooseModels()
	if err != nil {
		return err
	}
	switch {
	case learner == nil:
		f.Holds = Controller
	case controller == nil:
		f.Holds = Learner
	case learner.Name == verilog.CueName(controller):
		f.Holds = Walker
	default:
		f.Holds = Unrelated
	}
	for _, core := range []*verilog.Core{controller, learner} {
		if core == nil {
			continue
		}
		path := f.path(core.Name + ".v")
		onDisk, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("%w; write it again with ashinami build", err)
		}
		f.Cores = append(f.Cores, &Core{core, path, onDisk})
	}
	return nil
}

// model is what came of compiling one of a folder's model files. Without the file, it is the zero value.
type model struct {
	core *verilog.Core
	err  error
	// current is true if it is of the folder's present result, and not, say, an edited one of an earlier result.
	current bool
}

// chooseModels returns the cores of the folder's present result or, if that has none, of the user's own models.
func (f *Folder) chooseModels() (controller, learner *verilog.Core, err error) {
	c := f.compile(NetworkFile, loadController)
	l := f.compile(ExperimentFile, loadLearner)
	if c.current && !l.current {
		l = model{}
	}
	if l.current && !c.current {
		c = model{}
	}
	if c == (model{}) && l == (model{}) {
		return nil, nil, noModel(f.Dir)
	}
	return c.core, l.core, cmp.Or(c.err, l.err)
}

func (f *Folder) compile(file string, load func(path string) (*verilog.Core, error)) model {
	core, err := load(f.path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return model{}
	}
	current := f.locked.Recorded(file) || err == nil && f.locked.Recorded(core.Name+".v")
	return model{core, err, current}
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
