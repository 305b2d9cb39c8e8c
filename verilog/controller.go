package verilog

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"example.com/ashinami/network"
)

// controllerNames are the fixed names within the controller's module.
var controllerNames = []string{
	"rst", "step", "mode", "out", "state", "RESET", "majority", "at_least", "ones", "votes", "quorum", "tally", "i",
}

// Controller returns the gait controller for a network.
func Controller(net *network.Network) (*Core, error) {
	if err := net.Validate(); err != nil {
		return nil, err
	}
	c := controller{net: net, modeBits: modeBits(net)}
	core := &Core{
		Name: moduleName(net.Name, "controller", controllerNames...),
		Inputs: []Signal{
			{Name: "rst", Width: 1, Meaning: "synchronous reset, active high; it needs no step"},
			{Name: "step", Width: 1, Meaning: "clock enable: one step for each rising edge while high"},
			{Name: "mode", Width: c.modeBits, Meaning: "the mode's number; an unused one holds the state"},
		},
		Outputs:   []Signal{{Name: "out", Width: len(net.Outputs()), Format: Signs, Meaning: "registered; 1 means +"}},
		Registers: []Signal{{Name: "state", Width: len(net.Neurons), Format: Signs}},
		Quick:     c.test(quickControllerTest),
		Thorough:  c.test(thoroughControllerTest),
		Protocol:  c.eachModeTest(),
		CycleTime: 0.001,
	}
	core.Source = render("controller.v", c.view(core))
	return core, nil
}

// bitsFor is the width of a register that has so many values.
func bitsFor(count int) int { return max(bits.Len(uint(count-1)), 1) }

func modeBits(net *network.Network) int { return bitsFor(len(net.Modes)) }

type controller struct {
	net      *network.Network
	modeBits int
}

// controllerView is what the template shows.
type controllerView struct {
	*Core
	Network  *network.Network
	ModeBits int
	Reset    string
	Modes    []modeView
	formulas
}

type modeView struct {
	network.Mode
	Constant, Next string
	Expressions    []string
}

func (c controller) view(core *Core) controllerView {
	names := func(prefix string, texts []string) []string { return signalNames(core.Name, prefix, texts) }
	constants := names("MODE_", c.net.ModeNames())
	nexts := names("next_", c.net.ModeNames())
	v := controllerView{Core: core, Network: c.net, ModeBits: c.modeBits, Reset: literal(c.net.Reset())}
	v.formulas = formulas{names: names("x_", c.net.Neurons), Wires: make([]string, len(c.net.Neurons))}
	for range 2 { // the first pass settles the functions' widths
		v.Modes, v.Parts = nil, nil
		for m, mode := range c.net.Modes {
			shown := modeView{Mode: mode, Constant: constants[m], Next: nexts[m]}
			for _, rule := range mode.Rules {
				shown.Expressions = append(shown.Expressions, v.expression(rule.Formula()))
			}
			v.Modes = append(v.Modes, shown)
		}
	}
	return v
}

// literal returns a state as a Verilog number, which has neuron 0 last.
func literal(s network.State) string {
	digits := []byte(strings.NewReplacer("+", "1", "-", "0").Replace(string(s)))
	slices.Reverse(digits)
	return fmt.Sprintf("%d'b%s", len(s), digits)
}
