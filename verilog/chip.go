package verilog

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/ashinami/board"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
)

// Chip is a gait controller, a learner or both, with all that goes round them.
type Chip struct {
	Controller, Learner *Core // either may be nil
	// Experiment is the learner's model.
	Experiment *conditioning.Experiment

	net   *network.Network
	robot *robot.Robot
}

// RobotChip returns the chip for a network on a robot. It has a learner too if the robot has caution.
func RobotChip(net *network.Network, r *robot.Robot) (c *Chip, err error) {
	controller, err := Controller(net)
	if err != nil {
		return nil, err
	}
	c = &Chip{}
	if r.Caution != nil {
		e := *r.Caution.Experiment
		e.Name = CueName(controller)
		c, err = LearnerChip(&e)
		if err != nil {
			return nil, err
		}
	}
	c.Controller = controller
	c.net = net
	c.robot = r
	return c, nil
}

// LearnerChip returns the chip for an experiment's learner alone.
func LearnerChip(e *conditioning.Experiment) (*Chip, error) {
	learner, err := Learner(e)
	return &Chip{Learner: learner, Experiment: e}, err
}

// Cores lists those that the chip has, the controller first.
func (c *Chip) Cores() []*Core {
	return slices.DeleteFunc([]*Core{c.Controller, c.Learner}, func(core *Core) bool { return core == nil })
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
		threshold := math.Ceil(c.robot.Caution.Threshold / c.Learner.Circuit.ResponseUnit)
		files[WalkerName(c.Controller)+".v"] = render("walker.v", map[string]any{
			"Chip": c, "Name": WalkerName(c.Controller), "Safe": c.robot.Caution.Mode, "SafeName": c.net.Modes[c.robot.Caution.Mode].Name,
			"ModeBits": modeBits(c.net), "Outputs": len(c.net.Outputs()), "Threshold": int(threshold),
		})
	}
	return files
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
	if err := v.time(); err != nil {
		return nil, nil, err
	}
	sources := append(slices.Sorted(maps.Keys(c.Sources())), v.Name+".v")
	files := v.Pinout.Constraints(v.Name, sources)
	files[v.Name+".v"] = render("top.v", v)
	return files, v.Pinout, nil
}

// topView is what the top level's template shows.
type topView struct {
	*Chip
	Name   string
	Pinout *board.Pinout
	// Drives gives the expression for each output and light.
	Drives                    map[string]string
	Modes, ModeBits, Outputs  int
	Stimuli                   []string // the inputs that are conditioned stimuli
	US                        string
	Servos                    []servoView
	Millisecond, Tick, Sliver int // in clocks; a sliver is about a microsecond
	Frame, Step, Grace        int // a frame in slivers, and the others in milliseconds
}

// servoView is a servo, with widths in slivers.
type servoView struct {
	Port                          string
	Output, Off, Centre, On, Slew int
}

func (v *topView) ports() (inputs, outputs, lights []string) {
	v.Drives = map[string]string{}
	drive := func(list *[]string, name, format string, args ...any) {
		*list = append(*list, name)
		v.Drives[name] = fmt.Sprintf(format, args...)
	}
	if v.Controller == nil {
		v.Stimuli = signalNames(v.Name, "cs_", v.Learner.Circuit.Stimuli)
		v.US = "us"
		drive(&outputs, "response", "response_pulse")
		for level := range 4 { // a bar, from an eighth of the strength that the longest duration earns
			drive(&lights, fmt.Sprint("led_response", level), "cr >= 16'sd%d", max(int(v.Learner.Circuit.Weakest/v.Learner.Circuit.ResponseUnit*float64(2*level+1)/8), 1))
		}
		return append(slices.Clone(v.Stimuli), v.US), outputs, lights
	}

	inputs = []string{"next_gait", "next_speed"}
	v.Modes = len(v.net.Modes)
	v.ModeBits = modeBits(v.net)
	v.Outputs = len(v.net.Outputs())
	drive(&lights, "led_step", "blink")
	if v.Learner != nil {
		inputs = append(inputs, "cue", "hazard")
		v.Stimuli = []string{"cue"}
		v.US = "hazard"
		drive(&lights, "led_caution", "cautious")
	}
	for bit := range v.ModeBits {
		drive(&lights, fmt.Sprint("led_mode", bit), "mode[%d]", bit)
	}
	var names []string
	for _, servo := range v.robot.Servos {
		names = append(names, servo.Name)
	}
	for i, name := range signalNames(v.Name, "servo_", names) {
		drive(&outputs, name, "pulses[%d]", i)
	}
	if names == nil {
		for i, name := range signalNames(v.Name, "out_", v.net.Outputs()) {
			drive(&outputs, name, "out[%d]", i)
		}
	}
	return inputs, outputs, lights
}

// framesPerSecond is the rate of a hobby servo's pulses.
const framesPerSecond = 50

// time works out every interval in the board's clocks.
func (v *topView) time() error {
	hz := v.Pinout.LogicHz()
	whole := func(value float64) int { return max(int(math.Round(value)), 1) }
	v.Millisecond = whole(hz / 1e3)
	v.Sliver = whole(hz / 1e6)
	slivers := func(microseconds float64) float64 { return microseconds * hz / 1e6 / float64(v.Sliver) }
	v.Frame = whole(slivers(1e6 / framesPerSecond))
	if v.Learner != nil {
		v.Tick = whole(hz * v.Learner.Circuit.Tick)
		if math.Abs(float64(v.Tick)/(hz*v.Learner.Circuit.Tick)-1) > 0.005 {
			return fmt.Errorf("board %s cannot time a tick of %v s; set the parameter tick to a whole number of its clocks, at %.0f Hz", v.Pinout.Name, v.Learner.Circuit.Tick, hz)
		}
		// The US still counts for a fortieth of the shortest duration after a stimulus, within 5 to 50 ms.
		v.Grace = min(max(whole(v.Learner.Circuit.Shortest*25), 5), 50)
	}
	if v.Controller != nil {
		v.Step = whole(v.robot.StepTime * 1000)
		for i, s := range v.robot.Servos {
			low := int(math.Ceil(slivers(float64(s.Min))))
			high := int(slivers(float64(s.Max)))
			low = min(low, high)
			view := servoView{v.Pinout.Outputs[i].Name, s.Output, low, min(max(whole(slivers(float64(s.Centre))), low), high), high,
				max(min(int(slivers(float64(s.Slew)/framesPerSecond)), high-low), 1)}
			if s.Reversed {
				view.Off, view.On = view.On, view.Off
			}
			v.Servos = append(v.Servos, view)
		}
	}
	return nil
}

// Hold is how many milliseconds an input must be low before it counts as released.
func (v topView) Hold(input string) int {
	if slices.Contains(v.Stimuli, input) {
		return v.Grace
	}
	return 5 // longer than a button bounces
}

// Driven lists the outputs and the lights.
func (v topView) Driven() []board.Port { return slices.Concat(v.Pinout.Outputs, v.Pinout.LEDs) }

// Lights reports whether a light whose name starts so has an LED.
func (v topView) Lights(prefix string) bool {
	return slices.ContainsFunc(v.Pinout.LEDs, func(p board.Port) bool { return strings.HasPrefix(p.Name, prefix) })
}
