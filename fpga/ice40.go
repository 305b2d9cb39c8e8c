package fpga

import "fmt"

// ICE40 is Lattice's iCE40, with the IceStorm tools. Its cells are those of the iCE40 technology library.
var ICE40 = &Family{
	Name:        "ice40",
	Title:       "Lattice iCE40",
	Synthesis:   "synth_ice40",
	LogicOnly:   "-nobram",
	LUTInputs:   4,
	LUTs:        map[string]int{"SB_LUT4": 1},
	FlipFlop:    "SB_DFF",
	BlockRAM:    "SB_RAM",
	Device:      Form{`lp384|(lp|hx)[148]k|up[35]k|u[124]k`, "up5k or hx8k"},
	Package:     Form{`[a-z]+\d+`, "sg48"},
	Constraints: []Constraint{{"pcf", pcf}},
	Open: &OpenFlow{
		Placer:    Program{"nextpnr-ice40", "nextpnr-ice40"},
		Packer:    Program{"icepack", "fpga-icestorm"},
		Select:    func(p Part) []string { return []string{"--" + p.Device, "--package", p.Package} },
		Pins:      "pcf",
		Routed:    "asc",
		Bitstream: "bin",
		Loader:    "iceprog",
		Reference: Part{Title: "an iCE40 UP5K", Device: "up5k", Package: "sg48", Pins: 39},
	},
}

// pcf gives nextpnr each port's pin.
func pcf(top Top) (text []byte) {
	for _, port := range top.Ports {
		text = fmt.Appendf(text, "set_io %s %s\n", port.Name, port.Pin)
	}
	return text
}
