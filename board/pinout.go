package board

import (
	"fmt"
	"math/bits"
	"slices"

	"example.com/ashinami/fpga"
)

// Port is a one-bit port of a top level, with its pin.
type Port struct {
	Name string
	Pin
}

// Pinout is a top level's ports on a board.
type Pinout struct {
	*Board
	Inputs, Outputs, LEDs []Port
	// Serial is nil unless AssignSerial found a pin.
	Serial *Port
}

// fastestHz is the fastest that the logic is clocked. It leaves a 12 MHz board undivided, and is an eighth of 100 MHz.
const fastestHz = 12_500_000

// Assign gives the inputs buttons and then header pins, and the outputs header pins. Lights beyond the board's LEDs
// are left out.
func (b *Board) Assign(inputs, outputs, lights []string) (*Pinout, error) {
	if needed := len(outputs) + max(len(inputs)-len(b.Buttons), 0); needed > len(b.Pins) {
		return nil, fmt.Errorf("the design needs %d header pins for %d outputs and %d inputs, and board %s has %d; use fewer, or a larger board",
			needed, len(outputs), len(inputs), b.Name, len(b.Pins))
	}
	pair := func(names []string, pins []Pin) (ports []Port) {
		for i, name := range names[:min(len(names), len(pins))] {
			ports = append(ports, Port{name, pins[i]})
		}
		return ports
	}
	forInputs := slices.Concat(b.Buttons, b.Pins[len(outputs):])
	return &Pinout{Board: b, Inputs: pair(inputs, forInputs), Outputs: pair(outputs, b.Pins), LEDs: pair(lights, b.LEDs)}, nil
}

// AssignSerial gives a port the board's serial line or, without one, a header pin that is free, if there is any.
func (p *Pinout) AssignSerial(name string) {
	used := len(p.Outputs) + max(len(p.Inputs)-len(p.Buttons), 0)
	if p.RX.Number != "" {
		p.Serial = &Port{name, p.RX}
	} else if used < len(p.Pins) {
		p.Serial = &Port{name, p.Pins[used]}
	}
}

// Halvings is how many times the clock is halved for the logic, to bring it to a speed that every core meets.
func (b *Board) Halvings() int { return bits.Len(uint((b.ClockHz - 1) / fastestHz)) }

// LogicHz is the clock that the logic runs on.
func (b *Board) LogicHz() float64 { return float64(b.ClockHz) / float64(int(1)<<b.Halvings()) }

// Ports lists them all, the clock first.
func (p *Pinout) Ports() []Port {
	ports := append([]Port{{"board_clk", p.Clock}}, p.Inputs...)
	if p.Serial != nil {
		ports = append(ports, *p.Serial)
	}
	return slices.Concat(ports, p.Outputs, p.LEDs)
}

// Constraints returns the files that the board's family needs beside a top level, by name. Sources has the names of
// all the Verilog files.
func (p *Pinout) Constraints(name string, sources []string) map[string][]byte {
	top := fpga.Top{Name: name, Sources: sources, Device: p.Device, ClockHz: p.ClockHz, Halvings: p.Halvings()}
	for _, port := range p.Ports() {
		top.Ports = append(top.Ports, fpga.Port{Name: port.Name, Pin: port.Number})
	}
	files := map[string][]byte{}
	for _, constraint := range p.Family.Constraints {
		files[name+"."+constraint.Extension] = constraint.Write(top)
	}
	return files
}
