package verilog

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ashinami/internal/microcode"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// RobotName is the core that walks a robot on a controller's rhythm.
func RobotName(controller *Core) string { return controller.Name + "_robot" }

const widthBits = 12

// Robot returns the core that turns a controller's outputs into the widths of servo pulses. It holds that controller.
func Robot(c *walk.Controller, controller *Core) *Core {
	axis := func(name, meaning string) Signal {
		return Signal{Name: name, Width: 8, Format: Signed, Meaning: fmt.Sprintf("signed, with %d for a full stride; %s", walk.Full, meaning)}
	}
	core := &Core{
		Name: RobotName(controller),
		Uses: controller,
		Inputs: []Signal{
			{Name: "rst", Width: 1, Meaning: "synchronous reset, active high; the robot then stands"},
			{Name: "frame", Width: 1, Meaning: "high for one clock in every 20 ms; the other inputs are read soon after"},
			{Name: "mode", Width: modeBits(c.Network), Meaning: "the mode's number; an unused one leaves the last in force"},
			axis("forward", "the three axes share one stride"),
			axis("sideways", "to the left, for legs with three joints"),
			axis("turn", "to the left"),
			{Name: "speed", Width: 3, Meaning: fmt.Sprintf("the pace, from 0 to %d; %d is the usual", len(walk.Paces)-1, walk.UsualSpeed)},
		},
		Outputs:   []Signal{{Name: "out", Width: len(c.Network.Outputs()), Format: Signs, Meaning: "the network's, which is a step ahead of the legs"}},
		Registers: []Signal{{Name: "rhythm.state", Width: len(c.Network.Neurons), Format: Signs}},
		CycleTime: robot.FrameTime / float64(1+c.Program.Clocks()),
	}
	if c.Robot.Caution != nil {
		core.Inputs = append(core.Inputs, Signal{Name: "cautious", Width: 1, Meaning: "a robot that is walking takes its cautious gait"})
	}
	v := robotView{Core: core, Rhythm: controller, Program: c.Program, Cautious: c.Robot.Caution != nil, ModeBits: modeBits(c.Network)}
	standing := c.NewWalker().Widths
	for i, port := range widthNames(c, core.Name) {
		s := c.Robot.Servos[i]
		core.Outputs = append(core.Outputs, Signal{Name: port, Width: widthBits, Meaning: "microseconds"})
		v.Servos = append(v.Servos, servoView{Port: port, Leg: s.Leg, Joint: int(s.Joint), Start: standing[i]})
	}
	v.Lifted = slices.Repeat([]string{"1'b0"}, v.LegPlaces())
	for i, leg := range c.Robot.Legs {
		v.Lifted[i] = fmt.Sprintf("out[%d]", leg.Output)
	}
	core.Quick = robotTest(c, "a start, and a change of command", 16)
	core.Thorough = robotTest(c, "random commands and flipped neurons", 400)
	core.Protocol = core.Quick
	core.Source = render("robot.v", v)
	return core
}

func servoNames(c *walk.Controller) (names []string) {
	for _, s := range c.Robot.Servos {
		names = append(names, s.Name)
	}
	return names
}

func widthNames(c *walk.Controller, module string) []string {
	return signalNames(module, "us_", servoNames(c))
}

// robotView is what the template shows.
type robotView struct {
	*Core
	Rhythm   *Core
	Program  *microcode.Program
	Cautious bool
	ModeBits int
	Servos   []servoView
	Lifted   []string // the output for each value of the leg register
}

type servoView struct {
	Port              string
	Leg, Joint, Start int
}

func (v robotView) Ops() []string     { return microcode.OpNames }
func (v robotView) FractionBits() int { return microcode.FractionBits }
func (v robotView) LegBits() int      { return bitsFor(v.Program.Legs) }
func (v robotView) LegPlaces() int    { return 1 << v.LegBits() }
func (v robotView) CodeBits() int     { return bitsFor(len(v.Program.Code)) }
func (v robotView) DataBits() int     { return bitsFor(len(v.Program.Data)) }
func (v robotView) AddressBits() int  { return max(v.CodeBits(), v.DataBits()) }

// Listing has a line for each instruction, under the source of its statement.
func (v robotView) Listing() (lines []string) {
	for i, in := range v.Program.Code {
		for _, remark := range v.Program.Remarks[i] {
			lines = append(lines, "// "+remark)
		}
		lines = append(lines, fmt.Sprintf("code[%d] = {%s, 1'b%d, %d'd%d};", i, microcode.OpNames[in.Op], level(in.ByLeg), v.AddressBits(), in.Address))
	}
	return lines
}

// Memory has the words of each constant, table and variable, under its name.
func (v robotView) Memory() (lines []string) {
	const inLine = 4
	data := v.Program.Data
	for address := 0; address < len(data); {
		name := v.Program.Names[address]
		var words []string
		for len(words) == 0 || address < len(data) && len(words) < inLine && v.Program.Names[address] == "" {
			words = append(words, fmt.Sprintf("data[%d] = %s;", address, signedWord(data[address])))
			address++
		}
		line := strings.Join(words, " ")
		if name != "" {
			line += "  // " + name
		}
		lines = append(lines, line)
	}
	return lines
}

func signedWord(value int16) string {
	if value < 0 {
		return fmt.Sprintf("-16'd%d", -int(value))
	}
	return fmt.Sprintf("16'd%d", value)
}
