package report

import (
	"strconv"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/microcode"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// walkPanel is what the page's scripts need to run a controller and draw its robot.
type walkPanel struct {
	Network   *liveNetwork
	Program   liveProgram
	Inputs    map[string]int // the number of each
	AxisShift int
	FrameTime float64

	Movements  []liveMovement
	Walks      []bool // for each mode that has a key
	Paces      []float64
	UsualSpeed int
	// Start has the keys that are pressed as the page opens: a gait's, and then forward.
	Start [2]string

	Body   robot.Body
	Legs   []walkLeg
	Servos []walkServo
}

type liveProgram struct {
	OpNames      []string
	FractionBits int
	Code         [][3]int // the operation, the address, and 1 if it is by leg
	Data         []int16
}

type liveMovement struct {
	Key, Name               string
	Forward, Sideways, Turn int8
}

type walkLeg struct {
	Name                 string
	Output               int
	Hip, Outward, Across gait.Point
}

type walkServo struct {
	Centre    int
	PerDegree float64 // negative if it is reversed
}

// newWalkPanel returns nil for a network that is too large for a page.
func newWalkPanel(c *walk.Controller) *walkPanel {
	net := newLiveNetwork(c.Network)
	if net == nil {
		return nil
	}
	mode, _ := firstGait(c.Plan)
	p := &walkPanel{
		Network: net,
		Program: newLiveProgram(c.Program),
		Inputs: map[string]int{
			"mode": walk.ModeInput, "forward": walk.ForwardInput, "sideways": walk.SidewaysInput,
			"turn": walk.TurnInput, "speed": walk.SpeedInput, "cautious": walk.CautiousInput,
		},
		AxisShift:  walk.AxisShift,
		FrameTime:  robot.FrameTime,
		Paces:      walk.Paces,
		UsualSpeed: walk.UsualSpeed,
		Start:      [2]string{strconv.Itoa(mode), "w"},
		Body:       c.Robot.Body,
	}
	for _, m := range c.Movements() {
		p.Movements = append(p.Movements, liveMovement{string(m.Key), m.Name, m.Forward, m.Sideways, m.Turn})
	}
	for mode := range c.KeyedModes() {
		p.Walks = append(p.Walks, c.Walks(mode))
	}
	for _, l := range c.Robot.Legs {
		outward, across := l.Axes()
		p.Legs = append(p.Legs, walkLeg{l.Name, l.Output, l.Hip, outward, across})
	}
	for _, s := range c.Robot.Servos {
		servo := walkServo{s.Centre, s.PerDegree}
		if s.Reversed {
			servo.PerDegree = -s.PerDegree
		}
		p.Servos = append(p.Servos, servo)
	}
	return p
}

func newLiveProgram(p *microcode.Program) liveProgram {
	l := liveProgram{OpNames: microcode.OpNames, FractionBits: microcode.FractionBits, Data: p.Data}
	for _, in := range p.Code {
		byLeg := 0
		if in.ByLeg {
			byLeg = 1
		}
		l.Code = append(l.Code, [3]int{int(in.Op), in.Address, byLeg})
	}
	return l
}
