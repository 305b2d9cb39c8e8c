package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/verilog"
	"example.com/ashinami/walk"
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
	// Robot is nil unless the controller has servos.
	Robot *walk.Controller

	net    *network.Network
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
	var legs *verilog.Core
	if controller != nil {
		f.Robot, err = f.loadRobot(controller)
		if err != nil {
			return err
		}
	}
	if f.Robot != nil {
		legs = verilog.Robot(f.Robot, controller)
	}
	for _, core := range []*verilog.Core{controller, learner, legs} {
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

// loadRobot returns nil if the controller's result has no robot. An edited one of an earlier result does not count.
func (f *Folder) loadRobot(controller *verilog.Core) (*walk.Controller, error) {
	file := RobotFile(controller)
	if f.locked.Recorded(controller.Name+".v") && !f.locked.Recorded(verilog.RobotName(controller)+".v") {
		return nil, nil
	}
	if _, err := os.Stat(f.path(file)); errors.Is(err, fs.ErrNotExist) && !f.locked.Recorded(controller.Name+".v") {
		return nil, nil
	}
	r, err := robot.Load(f.path(file), f.net)
	if err != nil {
		return nil, err
	}
	c, err := walk.New(f.net, r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path(file), err)
	}
	return c, nil
}

// source returns a core's Verilog as it now stands, with that of any core that it uses.
func (f *Folder) source(core *Core) []byte {
	if core.Uses == nil {
		return core.OnDisk
	}
	return slices.Concat(core.OnDisk, []byte("\n"), f.Cores[0].OnDisk)
}

// OpenRobot returns the robot in a folder. It is an error if the folder has none.
func OpenRobot(ctx context.Context, dir string, waiting func()) (*walk.Controller, error) {
	f, err := Open(ctx, dir, waiting)
	if err != nil {
		return nil, err
	}
	f.Close()
	if f.Robot == nil {
		return nil, fmt.Errorf("%s has no robot that walks; give its spec a robot section with a body or servos, and design it again", dir)
	}
	return f.Robot, nil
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
	c := f.compile(NetworkFile, f.loadController)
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

func (f *Folder) loadController(path string) (*verilog.Core, error) {
	net, err := network.Load(path)
	if err != nil {
		return nil, err
	}
	f.net = net
	return verilog.Controller(net)
}

func loadLearner(path string) (*verilog.Core, error) {
	e, err := conditioning.Load(path, conditioning.Options{Stored: true})
	if err != nil {
		return nil, err
	}
	return verilog.Learner(e)
}
