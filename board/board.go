// Package board describes FPGA boards, gives ports their pins, and writes the constraints for the vendors' tools.
package board

import (
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// Family is a kind of FPGA.
type Family string

// The families.
const (
	ICE40   Family = "ice40"
	Series7 Family = "xc7"
)

// Board is an FPGA with a clock, and what its pins are wired to.
type Board struct {
	Name            string
	Family          Family
	Device, Package string
	Clock           Pin
	ClockHz         int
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

// Parse reads the contents of a board file. A fault in them is a *diag.Error.
func Parse(path string, data []byte) (*Board, error) {
	root := document.Parse(path, data)
	fields := root.Fields("name", "family", "device", "package", "clock_pin", "clock_hz", "buttons", "leds", "pins")
	// What goes into scripts and command lines is held to a strict form.
	matching := func(node document.Node, form, example string) string {
		text := strings.ToLower(node.Text())
		if matches, _ := regexp.MatchString("^("+form+")$", text); !matches {
			node.Failf("%s is not of the right form; write one such as %s", diag.Quote(node.Text()), example)
		}
		return text
	}
	lines := map[string]int{}
	pin := func(label string, node document.Node) Pin {
		number, low := strings.CutPrefix(matching(node, `(low )?[a-z]{0,2}\d{1,3}`, "35, E3 or low 10"), "low ")
		if line, taken := lines[number]; taken {
			node.Failf("pin %s is already used on line %d; give each pin once", number, line)
		}
		lines[number] = node.Position().Line
		return Pin{label, strings.ToUpper(number), low}
	}
	pins := func(key string) (all []Pin) {
		for _, entry := range fields.Optional(key).Entries() {
			if root.Err() == nil {
				all = append(all, pin(entry.Name, entry.Value))
			}
		}
		return all
	}
	families := []string{string(ICE40), string(Series7)}
	b := &Board{Name: fields.Name(), Family: Family(families[fields.Required("family").Choice("family", families)]), File: data}
	if b.Family == ICE40 {
		b.Device = matching(fields.Required("device"), `lp384|(lp|hx)[148]k|up[35]k|u[124]k`, "up5k or hx8k")
		b.Package = matching(fields.Required("package"), `[a-z]+\d+`, "sg48")
	} else {
		b.Device = matching(fields.Required("device"), `x[ac]7[a-z0-9-]+`, "xc7a100tcsg324-1")
		fields.Refuse("a 7-series part, whose device names its package,", "package")
	}
	b.Clock, b.ClockHz = pin("clock", fields.Required("clock_pin")), fields.Required("clock_hz").Int(1_000_000, 1_000_000_000)
	b.Buttons, b.LEDs, b.Pins = pins("buttons"), pins("leds"), pins("pins")
	if err := root.Err(); err != nil {
		return nil, err
	}
	return b, nil
}
