package eda

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/ashinami/design"
	"example.com/ashinami/fpga"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
	"example.com/ashinami/verilog"
)

func controller(t *testing.T, net *network.Network) *verilog.Core {
	t.Helper()
	core, err := verilog.Controller(net)
	if err != nil {
		t.Fatal(err)
	}
	return core
}

func hexapod(t *testing.T) *verilog.Core {
	t.Helper()
	spec, err := gait.Load("../examples/hexapod.yaml")
	if err != nil {
		t.Fatal(err)
	}
	result, err := design.Design(t.Context(), spec, design.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return controller(t, result.Network)
}

func verify(t *testing.T, simulator Tool, core *verilog.Core, source []byte) (int, error) {
	return Simulate(t.Context(), simulator, core, source, core.Thorough, nil)
}

// complaint matches a warning or an error of Verilator, whose newer versions also print a summary.
var complaint = regexp.MustCompile(`(?m)^%`)

func lint(t *testing.T, core *verilog.Core) {
	t.Helper()
	w, err := newWorkDir(map[string][]byte{core.Name + ".v": core.Source})
	if err != nil {
		t.Fatal(err)
	}
	defer w.remove()
	if output, err := w.run(t.Context(), "verilator", "--lint-only", "-Wall", core.Name+".v"); err != nil || complaint.MatchString(output) {
		t.Errorf("%s\n%s", output, core.Source)
	}
}

func TestHexapodCost(t *testing.T) {
	tooltest.Need(t, "yosys")
	t.Parallel()
	core := hexapod(t)
	if cost, err := Synthesize(t.Context(), fpga.Series7, core.Name, core.Source); err != nil || cost.LUTs < 1 || cost.LUTs > 6 || cost.FlipFlops != 6 {
		t.Errorf("got %+v, %v", cost, err)
	}
}

func TestAnyNetworkIsCleanAndVerifies(t *testing.T) {
	tooltest.Need(t, "iverilog", "verilator")
	names := []string{"edge", "logic", "state", "clk", "x_n0", "3 legs", "六脚", "verilator", "a__b", "my-robot", "dut", "expected"}
	for i, n := range []int{1, 2, 3, 4, 5, 7, 8, 9, 11, 20, 64, 70} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			r := nettest.Rand(uint64(n))
			net := nettest.Ternary(r, n, 1+i%5)
			if n >= 64 { // Icarus is slow on large dense networks
				net = nettest.Network(n, 2, func(i int) network.Rule { return nettest.Rule(r, n, max(12-i, 2), 0) })
			}
			net.Name = names[i]
			net.Hidden = r.IntN(n)
			copy(net.Neurons[1:], []string{"do", "a b", "a_b", "*/ `x\nendmodule \\", "右前", "synopsys translate_off"})
			net.Modes[0].Name = "verilator lint_off"
			core := controller(t, net)
			lint(t, core)
			if _, err := verify(t, Icarus, core, core.Source); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestBooleanRulesAreCleanAndVerify(t *testing.T) {
	tooltest.Need(t, "iverilog", "verilator")
	t.Parallel()
	deep := strings.Repeat("(a & !(b | ", 1500) + "c" + strings.Repeat("))", 1500)
	net, err := network.Parse("n.bnet", []byte("a, sumis(a, b | c, !d, 2)\nb, !maj(a, !!b, sumlt(c, d, a, b, 2))\nc, sumis(d, 0) | all(!a) & 1\nd, "+deep+"\ne, "+strings.Repeat("a & !b | ", 300)+"e"))
	if err != nil {
		t.Fatal(err)
	}
	core := controller(t, net)
	lint(t, core)
	if _, err := verify(t, Icarus, core, core.Source); err != nil {
		t.Error(err)
	}
}

func TestDesignsWithHiddenNeuronsVerify(t *testing.T) {
	tooltest.Long(t)
	tooltest.Need(t, "iverilog")
	t.Parallel()
	core := designed(t, "legs: 4\ngaits: [stand, walk, trot, pace, bound, gallop, pronk]", 0.1)
	if _, err := verify(t, Icarus, core.Core, core.Source); err != nil {
		t.Error(err)
	}
}

func TestAlteredVerilogFails(t *testing.T) {
	tooltest.Need(t, "iverilog")
	t.Parallel()
	core := hexapod(t)
	for _, edit := range [][2]string{
		{"votes[1] & votes[2]", "votes[1] | votes[2]"},
		{"RESET = 6'b101010", "RESET = 6'b010101"},
		{"posedge clk", "negedge clk"},
		{"posedge clk", "posedge clk or posedge rst"},
		{"if (rst)", "if (rst && step)"},
		{"else if (step)", "else"},
		{"out = state[5:0]", "out = {state[4:0], state[5]}"},
		{"out = state[5:0]", "out = rst ? RESET : state"},
		{"state <= next_ripple", "state <= &state ? 6'd0 : next_ripple"}, // a state that no run reaches
	} {
		altered := bytes.Replace(core.Source, []byte(edit[0]), []byte(edit[1]), 1)
		_, err := verify(t, Icarus, core, altered)
		if _, differs := errors.AsType[*verilog.Mismatch](err); !differs {
			t.Errorf("with %q: got %v", edit[1], err)
		}
	}
	early := bytes.Replace(core.Source, []byte("endmodule"), []byte("initial #50 $finish;\nendmodule"), 1)
	if _, err := verify(t, Icarus, core, early); err == nil {
		t.Error("a simulation that ended early passed")
	}
}

func TestVerilator(t *testing.T) {
	tooltest.Need(t, "verilator")
	t.Parallel()
	core := hexapod(t)
	lint(t, core)
	if _, err := verify(t, Verilator, core, core.Source); err != nil {
		t.Error(err)
	}
	altered := bytes.Replace(core.Source, []byte("state <= next_ripple"), []byte("state <= &state ? 6'd0 : next_ripple"), 1)
	_, err := verify(t, Verilator, core, altered)
	if m, differs := errors.AsType[*verilog.Mismatch](err); !differs || m.Before != "state=++++++" || m.Inputs != "rst=0 step=1 mode=1" || m.Got != "------" {
		t.Errorf("got %v", err)
	}
}

// Verilator holds it against a file with no timescale if any other has one, in either order.
func TestACoreGoesWithAnyTimescale(t *testing.T) {
	tooltest.Need(t, "verilator")
	t.Parallel()
	core := hexapod(t)
	const user = "module user(input clk, rst, output [5:0] out);\n  hexapod core(.clk(clk), .rst(rst), .step(1'b1), .mode(1'b0), .out(out));\nendmodule\n"
	for _, timescale := range []string{"", "`timescale 1ns / 1ps\n"} {
		files := map[string][]byte{"hexapod.v": core.Source, "user.v": []byte(timescale + user)}
		for _, order := range [][]string{{"hexapod.v", "user.v"}, {"user.v", "hexapod.v"}} {
			if output := inWorkDir(t, files, append([]string{"verilator", "--lint-only", "-Wall"}, order...)); complaint.MatchString(output) {
				t.Error(output)
			}
		}
	}
}

func TestACoreWithASubmoduleIsMeasured(t *testing.T) {
	tooltest.Need(t, "yosys", "nextpnr-ice40")
	t.Parallel()
	core := hexapod(t)
	source := bytes.Replace(core.Source, []byte("assign out = state[5:0];"), []byte("pass p(state, out);"), 1)
	source = append(source, "module pass(input [5:0] a, output [5:0] b); assign b = a; endmodule\n"...)
	cost, err := Measure(t.Context(), core, source)
	if err != nil || cost.On(fpga.Series7).FlipFlops != 6 || cost.On(fpga.ICE40).ClockMHz == 0 || cost.On(fpga.ICE40).Cells["$scopeinfo"] > 0 {
		t.Errorf("got %+v, %v", cost, err)
	}
}

// Windows reads standard input as text, which ends at a byte 0x1A and changes line ends.
func TestVectorsAreText(t *testing.T) {
	var vectors bytes.Buffer
	core := hexapod(t)
	if _, err := core.WriteVectors(&vectors, core.Thorough); err != nil || !regexp.MustCompile(`\A([0-9a-f]+\n)+\z`).Match(vectors.Bytes()) {
		t.Errorf("got %.80q, %v", vectors.Bytes(), err)
	}
}
