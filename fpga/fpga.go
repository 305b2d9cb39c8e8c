// Package fpga describes each family of FPGA once: how logic maps onto it, how a board file names its parts, and how
// a top level becomes its bitstream.
package fpga

// Family is a kind of FPGA.
type Family struct {
	// Name is as files spell it, and Title as people do.
	Name, Title string

	// Synthesis is the Yosys command. With the options in LogicOnly it keeps to LUTs and flip-flops, so that their
	// counts are the whole cost.
	Synthesis, LogicOnly string
	LUTInputs            int
	// LUTs gives the number in each type of cell that has any. The type of every flip-flop starts with FlipFlop, and
	// that of every block RAM with BlockRAM.
	LUTs               map[string]int
	FlipFlop, BlockRAM string

	// Device and Package are the forms of those keys in a board file.
	Device, Package Form
	// WithoutPackage is set in place of Package if the device names it. It is the subject of the sentence that
	// refuses the key.
	WithoutPackage string

	// Constraints are the files that go with a top level.
	Constraints []Constraint

	// One of these is set.
	Open   *OpenFlow
	Vendor *VendorFlow
}

// Form is a regular expression for a name, with an example. What goes into scripts is held to such a form.
type Form struct{ Pattern, Example string }

// Constraint is a kind of file that tells a tool about a top level.
type Constraint struct {
	Extension string // without its dot
	Write     func(Top) []byte
}

// Top is a top level, as constraints see it.
type Top struct {
	Name    string
	Sources []string // all the Verilog files
	Device  string
	// Ports has the clock first.
	Ports []Port
	// The logic runs on the board's clock, halved so many times.
	ClockHz, Halvings int
}

// Port is a one-bit port, with the number of its pin.
type Port struct{ Name, Pin string }

// OpenFlow is the way to a bitstream by open tools, which ashinami runs.
type OpenFlow struct {
	// Placer is the family's build of nextpnr. Packer takes its output and the name of the bitstream.
	Placer, Packer Program
	// Select returns the placer's arguments that choose a part.
	Select func(Part) []string
	// Pins is the extension of the constraints, and Routed that of the placer's output. Each is also its option.
	Pins, Routed string
	// Bitstream is its extension, and Loader the program that sends one to a board.
	Bitstream, Loader string
	// Reference is the part on which the clock limit of a core alone is found.
	Reference Part
}

// Program is an outside tool, with the Debian packages that provide it.
type Program struct{ Command, Debian string }

// Part is a device in a package. Title and Pins, which counts those that a design can use, are for a reference part.
type Part struct {
	Title           string
	Device, Package string
	Pins            int
}

// VendorFlow is the way to a bitstream by the maker's tool, which the user runs.
type VendorFlow struct {
	Tool string
	// Command is followed by the path of the script, whose extension is Script.
	Command, Script string
}

// Families lists them all, in the order of a report.
var Families = []*Family{Series7, ICE40}

// Names lists the families as files spell them, in the same order.
func Names() (names []string) {
	for _, f := range Families {
		names = append(names, f.Name)
	}
	return names
}
