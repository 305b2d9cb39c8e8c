// Package verilog writes Verilog-2005 cores, and the test benches that hold them to their Go models.
package verilog

import (
	"bytes"
	"embed"
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"text/template"

	"example.com/ashinami/conditioning/circuit"
)

// Core is a module, with what its Go model says it must do.
type Core struct {
	// Name is the name of the top module, and of its file less ".v".
	Name   string
	Source []byte
	// Uses is set for a core that holds another, and so needs that one's Verilog too. Such a core has block RAM.
	Uses *Core
	// Inputs are the ports that a bench drives, less the clock.
	Inputs  []Signal
	Outputs []Signal
	// Registers are the core's whole state, less any RAM. A bench reads and sets them by name.
	Registers []Signal
	// Quick is short enough to be written out in a bench, Thorough is for verification, and Protocol is ordinary use.
	Quick, Thorough, Protocol Test
	// CycleTime is the seconds that a cycle of a test stands for.
	CycleTime float64
	// Circuit has a learner's scales. It is nil for a controller.
	Circuit *circuit.Design
}

// Signal is a port or a register.
type Signal struct {
	Name    string
	Width   int
	Meaning string
	Format  Format
	// Untraced marks a register that changes too often to be worth a place in a waveform.
	Untraced bool
}

// Format is how people read a signal's value.
type Format int

// The formats.
const (
	Unsigned Format = iota
	Signed
	Signs // a + or - for each bit, from bit 0 on
)

// Range is the signal's bit range in a declaration.
func (s Signal) Range() string {
	if s.Width == 1 && s.Format != Signs {
		return ""
	}
	return fmt.Sprintf("[%d:0]", s.Width-1)
}

// NameWidth is that of the column of names in the table of ports.
func (c *Core) NameWidth() int {
	width := 7
	for _, s := range slices.Concat(c.Inputs, c.Outputs) {
		width = max(width, len(s.Name))
	}
	return width
}

// Module is the top module's name as Verilog source spells it.
func (c *Core) Module() string { return escape(c.Name) }

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"text": commentText, "table": table,
		"less":   func(a, b int) int { return a - b },
		"width":  func(largest int) int { return max(bits.Len(uint(largest)), 1) },
		"list":   func(items ...any) []any { return items },
		"plus":   func(a, b int) int { return a + b },
		"modulo": func(a, b int) int { return a % b },
		"bits":   func(width int) string { return fmt.Sprintf("[%d:0]", width-1) },
		"extend": func(name string, from, to int) string {
			return fmt.Sprintf("{{%d{%s[%d]}}, %[2]s}", to-from, name, from-1)
		},
		"seed":      func() string { return fmt.Sprintf("%x", circuit.Seed) },
		"phaseStep": func() int { return circuit.PhaseStep },
	}
	return template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "templates/*"))
})

func render(name string, data any) []byte {
	var text bytes.Buffer
	if err := templates().ExecuteTemplate(&text, name, data); err != nil {
		panic(err) // the templates and their data are both this package's own
	}
	return text.Bytes()
}
