package board

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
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
}

// fastestHz is the fastest that the logic is clocked.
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
	return &Pinout{b, pair(inputs, slices.Concat(b.Buttons, b.Pins[len(outputs):])), pair(outputs, b.Pins), pair(lights, b.LEDs)}, nil
}

// Halvings is how many times the clock is halved for the logic, to bring it to a speed that every core meets.
func (b *Board) Halvings() int { return bits.Len(uint((b.ClockHz - 1) / fastestHz)) }

// LogicHz is the clock that the logic runs on.
func (b *Board) LogicHz() float64 { return float64(b.ClockHz) / float64(int(1)<<b.Halvings()) }

// Ports lists them all, the clock first.
func (p *Pinout) Ports() []Port {
	return slices.Concat([]Port{{"board_clk", p.Clock}}, p.Inputs, p.Outputs, p.LEDs)
}

// PCF returns the constraints for nextpnr.
func (p *Pinout) PCF() (text []byte) {
	for _, port := range p.Ports() {
		text = fmt.Appendf(text, "set_io %s %s\n", port.Name, port.Number)
	}
	return text
}

// XDC returns the constraints for Vivado.
func (p *Pinout) XDC() (text []byte) {
	for _, port := range p.Ports() {
		text = fmt.Appendf(text, "set_property -dict {PACKAGE_PIN %s IOSTANDARD LVCMOS33} [get_ports %s]\n", port.Number, port.Name)
	}
	text = fmt.Appendf(text, "create_clock -name board_clk -period %.3f [get_ports board_clk]\n", 1e9/float64(p.ClockHz))
	if p.Halvings() > 0 {
		text = fmt.Appendf(text, "create_generated_clock -name clk -source [get_ports board_clk] -divide_by %d [get_pins {divider_reg[%d]/Q}]\n", 1<<p.Halvings(), p.Halvings()-1)
	}
	return append(text, "set_property CFGBVS VCCO [current_design]\nset_property CONFIG_VOLTAGE 3.3 [current_design]\n"...)
}

// VivadoScript returns a batch script that takes the sources, which lie beside it, to TOP.bit.
func (p *Pinout) VivadoScript(top string, sources []string) []byte {
	return fmt.Appendf(nil, `# Run with: vivado -mode batch -source %[1]s.tcl
cd [file dirname [file normalize [info script]]]
read_verilog {%[2]s}
read_xdc %[1]s.xdc
synth_design -top %[1]s -part %[3]s
opt_design
place_design
route_design
report_utilization -file %[1]s_utilization.txt
report_timing_summary -file %[1]s_timing.txt
if {[get_property SLACK [get_timing_paths -setup -max_paths 1]] < 0} {
    error "Timing is not met; see %[1]s_timing.txt"
}
write_bitstream -force %[1]s.bit
`, top, strings.Join(sources, " "), p.Device)
}
