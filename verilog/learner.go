package verilog

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/conditioning/rwddm"
)

// learnerNames are the fixed identifiers in a learner, which its module's name must avoid.
const learnerNames = `rst tick probe cs us cr busy on ending rewarded stale stage selected step product response random
accepted ended idle last news place second following upcoming at plane v y q a psi activation activation_table weighs reward term change grown
saturate value index phase prescaler due turned pulse switches field_x field_y down window wait_for closed
elapsed moves at_limit moved exponent joins fits logarithm reward_table power_table remainder quotient overflow difference rate steeper earlier
IDLE SUM STORE PICK WEIGH STRENGTHEN SLOPE NEXT DIVIDE STEEPEN ALPHA_T FLOOR CEILING KICK`

// Learner returns the conditioning core for an experiment whose model is eca or euler.
func Learner(e *conditioning.Experiment) (*Core, error) {
	design, err := circuit.New(e)
	if err != nil {
		return nil, err
	}
	simulation, err := conditioning.NewSimulation(e, design)
	if err != nil {
		return nil, err
	}
	core := &Core{
		Name: moduleName(e.Name, "learner", strings.Fields(learnerNames)...),
		Inputs: []Signal{
			{Name: "rst", Width: 1, Meaning: "synchronous reset, active high; it forgets everything"},
			{Name: "tick", Width: 1, Meaning: fmt.Sprintf("high for one clock in every %v s; the other inputs are read then", design.Tick)},
			{Name: "probe", Width: 1, Meaning: "while high, nothing is learned; tie it low if unused"},
			{Name: "cs", Width: len(design.Stimuli), Meaning: "the conditioned stimuli"},
			{Name: "us", Width: 1, Meaning: "the US; it counts on a stimulus's last tick, or on the one after"},
		},
		Outputs: []Signal{
			{Name: "cr", Width: circuit.ResponseBits, Format: Signed, Meaning: fmt.Sprintf("the response, signed, in units of %.6g", design.ResponseUnit)},
			{Name: "busy", Width: 1, Meaning: "high while it learns after a stimulus, and ignores ticks"},
		},
		CycleTime: design.Tick, Circuit: design,
	}
	view := learnerView{Core: core, Design: design, Parameters: rwddm.ParametersOf(e), Suffixes: signalNames(core.Name, "_S", design.Stimuli)}
	for _, r := range design.NewCore().Registers() {
		signal := Signal{Name: r.Name, Width: r.Width, Untraced: !r.Traced}
		if r.Stimulus != circuit.Shared {
			signal.Name += view.Suffixes[r.Stimulus]
		}
		if r.Signed {
			signal.Format = Signed
		}
		core.Registers = append(core.Registers, signal)
	}
	tests := learnerTests{design, simulation}
	core.Quick = tests.quick()
	core.Protocol = tests.protocol()
	core.Thorough = tests.thorough()
	core.Source = render("learner.v", view)
	return core, nil
}

// learnerView is what the templates show.
type learnerView struct {
	*Core
	Design     *circuit.Design
	Parameters rwddm.Parameters
	Suffixes   []string
}

// Selected is the expression for the selected stimulus's register of a name.
func (v learnerView) Selected(name string) string { return v.Choose("selected", name) }

// Choose is the expression for the register of a name that belongs to the stimulus numbered by a signal.
func (v learnerView) Choose(signal, name string) string {
	var choices []string
	last := len(v.Suffixes) - 1
	for i, suffix := range v.Suffixes[:last] {
		choices = append(choices, fmt.Sprintf("%s == %d'd%d ? %s%s", signal, v.Design.SelectBits(), i, name, suffix))
	}
	separator := " : "
	if last > 1 {
		separator = "\n        : "
	}
	return strings.Join(append(choices, name+v.Suffixes[last]), separator)
}

// SelectedBit is the expression for the selected stimulus's bit of a register.
func (v learnerView) SelectedBit(name string) string {
	if len(v.Suffixes) == 1 {
		return name + "[0]"
	}
	return name + "[selected]"
}

// RandomByte is the expression for a stimulus's eight bits of the noise generator.
func (v learnerView) RandomByte(stimulus int) string {
	low, width := v.Design.RandomPlace(stimulus), v.Design.Generator.Bits
	if low+8 <= width {
		return fmt.Sprintf("random[%d:%d]", low+7, low)
	}
	return fmt.Sprintf("{random[%d:0], random[%d:%d]}", low+7-width, width-1, low)
}

// WindowBits is the width of a window in the table of Y's field.
func (v learnerView) WindowBits() int { return bits.Len(uint(v.Design.Automaton.PrescalerBits)) }

// FieldY returns the table of Y's field, with each move packed.
func (v learnerView) FieldY() (packed []int64) {
	for _, move := range v.Design.Automaton.FieldY {
		value := move.Window<<circuit.QBits | move.Wait
		if move.Down {
			value |= 1 << (v.WindowBits() + circuit.QBits)
		}
		packed = append(packed, value)
	}
	return packed
}

// LogarithmBits is the width of Y plus any of the rewards, signed, and wide enough to tell when that is too large.
func (v learnerView) LogarithmBits() int {
	a := v.Design.Automaton
	return 1 + max(bits.Len(uint(a.TopY()+max(slices.Max(a.Rewards), 0))), a.FractionBits()+5)
}

// table writes a function that looks up constants, which are taken modulo 2^width. It stores a word for each bit of
// the result: Yosys maps that to far fewer LUTs and flip-flops than a case statement.
func table(name string, width int, values []int64) string {
	var lines []string
	for row := range slices.Chunk(values, 16) {
		lines = append(lines, "//  "+strings.Trim(fmt.Sprintf("%5d", row), "[]"))
	}
	lines = append(lines, fmt.Sprintf("function [%d:0] %s(input [%d:0] at);", width-1, name, bits.Len(uint(len(values)-1))-1),
		fmt.Sprintf("    reg [%d:0] plane;", len(values)-1), "    begin")
	for bit := range width {
		var plane big.Int
		for i, value := range values {
			plane.SetBit(&plane, i, uint(value>>bit&1))
		}
		lines = append(lines, fmt.Sprintf("        plane = %d'h%0*x;  %s[%d] = plane[at];", len(values), len(values)/4, &plane, name, bit))
	}
	return strings.Join(append(lines, "    end", "endfunction"), "\n    ")
}
