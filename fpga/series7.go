package fpga

import (
	"fmt"
	"strings"
)

// Series7 is Xilinx's 7-series, with Vivado. The LUTs in its cells are those of Xilinx UG474.
var Series7 = &Family{
	Name:      "xc7",
	Title:     "Xilinx 7-series",
	Synthesis: "synth_xilinx -family xc7 -flatten",
	LogicOnly: "-nodsp -nobram",
	LUTInputs: 6,
	LUTs: map[string]int{
		"INV": 1, "LUT1": 1, "LUT2": 1, "LUT3": 1, "LUT4": 1, "LUT5": 1, "LUT6": 1, "LUT6_2": 1,
		"SRL16E": 1, "SRLC16E": 1, "SRLC32E": 1, "RAM32X1S": 1, "RAM64X1S": 1, "RAM128X1S": 2, "RAM256X1S": 4,
		"RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4, "RAM32M": 4, "RAM64M": 4,
	},
	FlipFlop:       "FD",
	BlockRAM:       "RAMB",
	Device:         Form{`x[ac]7[a-z0-9-]+`, "xc7a100tcsg324-1"},
	WithoutPackage: "a 7-series part, whose device names its package,",
	Constraints:    []Constraint{{"xdc", xdc}, {"tcl", vivadoScript}},
	Vendor:         &VendorFlow{Tool: "Vivado", Command: "vivado -mode batch -source", Script: "tcl"},
}

// xdc gives Vivado each port's pin, and the clocks.
func xdc(top Top) (text []byte) {
	for _, port := range top.Ports {
		text = fmt.Appendf(text, "set_property -dict {PACKAGE_PIN %s IOSTANDARD LVCMOS33} [get_ports %s]\n", port.Pin, port.Name)
	}
	text = fmt.Appendf(text, "create_clock -name board_clk -period %.3f [get_ports board_clk]\n", 1e9/float64(top.ClockHz))
	if top.Halvings > 0 {
		text = fmt.Appendf(text, "create_generated_clock -name clk -source [get_ports board_clk] -divide_by %d [get_pins {divider_reg[%d]/Q}]\n",
			1<<top.Halvings, top.Halvings-1)
	}
	return append(text, "set_property CFGBVS VCCO [current_design]\nset_property CONFIG_VOLTAGE 3.3 [current_design]\n"...)
}

// vivadoScript takes the sources, which lie beside it, to TOP.bit.
func vivadoScript(top Top) []byte {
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
`, top.Name, strings.Join(top.Sources, " "), top.Device)
}
