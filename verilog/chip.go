package verilog

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/ashinami/board"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// Chip is a gait controller, a learner or both, with all that goes round them.
type Chip struct {
	Controller, Learner *Core // either may be nil
	// Robot walks on the controller's rhythm, and Walk is its model. Both are nil without servos.
	Robot *Core
	Walk  *walk.Controller
	// Experiment is the learner's model.
	Experiment *conditioning.Experiment

	net   *network.Network
	robot *robot.Robot
}

// RobotChip returns the chip for a network on a robot. It has a learner too if the robot has caution.
func RobotChip(net *network.Network, r *robot.Robot) (*Chip, error) {
	controller, err := Controller(net)
	if err != nil {
		return nil, err
	}
	c := &Chip{Controller: controller, net: net, robot: r}
	if r.Walks() {
		c.Walk, err = walk.New(net, r)
		if err != nil {
			return nil, err
		}
		c.Robot = Robot(c.Walk, controller)
	}
	if r.Caution != nil {
		c.Experiment = new(*r.Caution.Experiment)
		c.Experiment.Name = CueName(controller)
		c.Learner, err = Learner(c.Experiment)
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}

// LearnerChip returns the chip for an experiment's learner alone.
func LearnerChip(e *conditioning.Experiment) (*Chip, error) {
	learner, err := Learner(e)
	return &Chip{Learner: learner, Experiment: e}, err
}

// Cores lists those that the chip has, the controller first.
func (c *Chip) Cores() []*Core {
	return slices.DeleteFunc([]*Core{c.Controller, c.Learner, c.Robot}, func(core *Core) bool { return core == nil })
}

// TopName is the top level of the chip whose first core this is.
func TopName(first *Core) string { return first.Name + "_top" }

// CueName is the learner that gives a controller its caution.
func CueName(controller *Core) string { return controller.Name + "_cue" }

// WalkerName is the module that joins a controller to a learner.
func WalkerName(controller *Core) string { return controller.Name + "_walker" }

// Sources returns the Verilog of the cores and, if it has both, of the walker that joins them, by file name.
func (c *Chip) Sources() map[string][]byte {
	files := map[string][]byte{}
	for _, core := range c.Cores() {
		files[core.Name+".v"] = core.Source
	}
	if c.Controller != nil && c.Learner != nil {
		files[WalkerName(c.Controller)+".v"] = c.walker()
	}
	return files
}

// walker returns the module that joins the learner to the core that has the gait.
func (c *Chip) walker() []byte {
	gait, caution := cmp.Or(c.Robot, c.Controller), c.robot.Caution
	var postures []int
	for m, mode := range c.net.Modes {
		if len(mode.Orbit) == 1 {
			postures = append(postures, m)
		}
	}
	return render("walker.v", map[string]any{
		"Chip":      c,
		"Name":      WalkerName(c.Controller),
		"Gait":      gait,
		"Inputs":    slices.DeleteFunc(slices.Clone(gait.Inputs), func(s Signal) bool { return s.Name == "rst" || s.Name == "cautious" }),
		"Safe":      caution.Mode,
		"SafeName":  c.net.Modes[caution.Mode].Name,
		"Postures":  postures,
		"ModeBits":  modeBits(c.net),
		"Threshold": int(math.Ceil(caution.Threshold / c.Learner.Circuit.ResponseUnit)),
	})
}

// Top returns the top level for a board with its constraints, by file name, and where its ports are.
func (c *Chip) Top(b *board.Board) (map[string][]byte, *board.Pinout, error) {
	v := topView{Chip: c, Name: TopName(c.Cores()[0])}
	inputs, outputs, lights := v.ports()
	var err error
	v.Pinout, err = b.Assign(inputs, outputs, lights)
	if err != nil {
		return nil, nil, err
	}
	if c.Robot != nil {
		v.Pinout.AssignSerial("rx")
	}
	if err := v.time(); err != nil {
		return nil, nil, err
	}
	sources := append(slices.Sorted(maps.Keys(c.Sources())), v.Name+".v")
	files := v.Pinout.Constraints(v.Name, sources)
	files[v.Name+".v"] = render("top.v", v)
	return files, v.Pinout, nil
}
