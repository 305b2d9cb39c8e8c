// Package walk turns a network's rhythm into the pulses that make a robot walk.
//
// The network is the rhythm generator: it says which legs are lifted. This package is the pattern formation layer,
// which gives each foot a path and each joint an angle. It is a program in integers, which the Verilog runs too.
package walk

import (
	"example.com/ashinami/internal/microcode"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
)

// Controller is a network on a robot.
type Controller struct {
	*Plan
	Network *network.Network
	// Program is the control law, for the packages of ashinami that write it out.
	Program *microcode.Program
}

// New returns the controller for a network on a robot that has servos.
func New(net *network.Network, r *robot.Robot) (*Controller, error) {
	gaits, err := gaitsOf(net)
	if err != nil {
		return nil, err
	}
	plan, err := NewPlan(r, gaits)
	if err != nil {
		return nil, err
	}
	return &Controller{Plan: plan, Network: net, Program: plan.compile()}, nil
}

// Walker is a controller as it runs.
type Walker struct {
	// Command is read in each frame.
	Command
	// State is the network's. It is a step ahead of the legs.
	State network.State
	// Widths has each servo's pulse in microseconds, in the order of the robot's servos.
	Widths []int

	controller *Controller
	machine    *microcode.Machine
}

// NewWalker returns one that has just been reset, and so stands.
func (c *Controller) NewWalker() *Walker {
	w := &Walker{
		Command:    Command{Speed: UsualSpeed},
		State:      c.Network.Reset(),
		Widths:     make([]int, len(c.Robot.Servos)),
		controller: c,
		machine:    c.Program.NewMachine(),
	}
	w.Frame()
	return w
}

// Frame works out the next pulses.
func (w *Walker) Frame() { w.machine.Run((*ports)(w)) }

// ports connects the control law to a walker.
type ports Walker

func (p *ports) Input(number, leg int) int16 {
	switch number {
	case ModeInput:
		return int16(p.Mode)
	case ForwardInput:
		return int16(p.Forward) << AxisShift
	case SidewaysInput:
		return int16(p.Sideways) << AxisShift
	case TurnInput:
		return int16(p.Turn) << AxisShift
	case SpeedInput:
		return int16(p.Speed)
	case CautiousInput:
		return flag(p.Cautious)
	}
	return flag(p.State.On(p.controller.Robot.Legs[leg].Output))
}

func (p *ports) Output(joint, leg int, width int16) {
	p.Widths[leg*p.controller.Robot.Body.Joints+joint] = int(width)
}

func (p *ports) Step(mode int) { p.State = p.controller.Network.Modes[mode].Step(p.State) }

func flag(set bool) int16 {
	if set {
		return 1
	}
	return 0
}
