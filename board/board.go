// Package board describes FPGA boards, and gives a top level's ports their pins.
package board

import (
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/fpga"
	"example.com/ashinami/internal/document"
)

// Board is an FPGA with a clock, and what its pins are wired to.
type Board struct {
	Name            string
	Family          *fpga.Family
	Device, Package string
	Clock           Pin
	// RX is where a serial line comes in, such as from the board's USB bridge. It has no number if there is none.
	RX      Pin
	ClockHz int
	// Pins are those on headers, free for any use.
	Buttons, LEDs, Pins []Pin
	// File is the text that the board was read from.
	File []byte
}

// Pin is a pin of the FPGA's package.
type Pin struct {
	Label     string // as printed on the board
	Number    string
	ActiveLow bool
}

//go:embed boards
var builtIn embed.FS

// Names lists the boards that are built in.
func Names() (names []string) {
	files, _ := builtIn.ReadDir("boards")
	for _, file := range files {
		names = append(names, document.Stem(file.Name()))
	}
	return names
}

// Load returns the board of a name or, if the name has an extension, reads it from that file.
func Load(name string) (*Board, error) {
	if filepath.Ext(name) != "" {
		return document.Load(name, Parse)
	}
	i, err := diag.Choose("board", name, Names())
	if err != nil {
		return nil, fmt.Errorf("%w (or give a .yaml file that describes yours)", err)
	}
	path := "boards/" + Names()[i] + ".yaml"
	data, _ := builtIn.ReadFile(path)
	return Parse(path, data)
}

// FamilyNames lists the families that a board file can name.
func FamilyNames() []string { return slices.Sorted(slices.Values(fpga.Names())) }

// Parse reads the contents of a board file. A fault in them is a *diag.Error.
func Parse(path string, data []byte) (*Board, error) {
	root := document.Parse(path, data)
	fields := root.Fields("name", "family", "device", "package", "clock_pin", "clock_hz", "rx_pin", "buttons", "leds", "pins")
	b := &Board{Name: fields.Name(), File: data}
	family := FamilyNames()[fields.Required("family").Choice("family", FamilyNames())]
	b.Family = fpga.Families[slices.Index(fpga.Names(), family)]
	b.Device = inForm(fields.Required("device"), b.Family.Device)
	if b.Family.WithoutPackage == "" {
		b.Package = inForm(fields.Required("package"), b.Family.Package)
	} else {
		fields.Refuse(b.Family.WithoutPackage, "package")
	}
	used := pinLines{}
	b.Clock = used.pin("clock", fields.Required("clock_pin"))
	b.ClockHz = fields.Required("clock_hz").Int(1_000_000, 1_000_000_000)
	if rx := fields.Optional("rx_pin"); rx.Present() {
		b.RX = used.pin("serial", rx)
		if b.RX.ActiveLow {
			rx.Failf("the serial line idles high; remove low")
		}
	}
	b.Buttons = used.pins(fields.Optional("buttons"))
	b.LEDs = used.pins(fields.Optional("leds"))
	b.Pins = used.pins(fields.Optional("pins"))
	if err := root.Err(); err != nil {
		return nil, err
	}
	return b, nil
}

// inForm returns a name in lower case, and fails unless it has the form.
func inForm(node document.Node, form fpga.Form) string {
	text := strings.ToLower(node.Text())
	if matches, _ := regexp.MatchString("^("+form.Pattern+")$", text); !matches {
		node.Failf("%s is not of the right form; write one such as %s", diag.Quote(node.Text()), form.Example)
	}
	return text
}

var pinForm = fpga.Form{Pattern: `(low )?[a-z]{0,2}\d{1,3}`, Example: "35, E3 or low 10"}

// pinLines gives the line on which each pin was used.
type pinLines map[string]int

func (used pinLines) pin(label string, node document.Node) Pin {
	number, low := strings.CutPrefix(inForm(node, pinForm), "low ")
	if line, taken := used[number]; taken {
		node.Failf("pin %s is already used on line %d; give each pin once", number, line)
	}
	used[number] = node.Position().Line
	return Pin{label, strings.ToUpper(number), low}
}

func (used pinLines) pins(node document.Node) (all []Pin) {
	for _, entry := range node.Entries() {
		if node.Err() == nil {
			all = append(all, used.pin(entry.Name, entry.Value))
		}
	}
	return all
}
