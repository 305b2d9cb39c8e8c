package eda

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/fpga"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/learn"
	"example.com/ashinami/verilog"
)

var circuits = []*conditioning.Definition{circuit.ECAModel, circuit.EulerModel}

func learner(t testing.TB, model *conditioning.Definition, text string) (*conditioning.Experiment, *verilog.Core) {
	t.Helper()
	e, err := conditioning.Parse("e.yaml", []byte(text), conditioning.Options{Model: model})
	if err != nil {
		t.Fatal(err)
	}
	core, err := verilog.Learner(e)
	if err != nil {
		t.Fatal(err)
	}
	return e, core
}

func TestLearnersAreCleanAndVerify(t *testing.T) {
	tooltest.Need(t, "iverilog", "verilator")
	for name, c := range map[string]struct {
		simulator Tool
		text      string
	}{
		"one":    {Icarus, "name: step\nparameters: {noise: 0, timer_bits: 5, divider_bits: 4, strength_bits: 10}\ngroups: {g: {p: 9A+@1/3A@1}}"},
		"three":  {Icarus, "name: x_SA\nparameters: {noise: 0.1, timer_bits: 5, alpha_t: 1, alpha_v: 0.6, initial_slope: 2}\ngroups: {g: {p: \"3AB+@1/3#(光)A@2\"}}"},
		"twelve": {Verilator, "name: wire\nparameters: {noise: 0.05, alpha_v: 0.001, alpha_t: 0}\ngroups: {g: {p: ABCDEFGHIJKL+@1}, h: {p: 2AL@2}}"},
		"wide":   {Verilator, "parameters: {timer_bits: 10, strength_bits: 28, noise: 0}\ngroups: {g: {p: \"3AB+@A=1,B=3\"}}"},
	} {
		for _, model := range circuits {
			t.Run(name+"/"+model.Name, func(t *testing.T) {
				t.Parallel()
				text := c.text
				if model == circuit.EulerModel { // whose strengths have one width
					text = regexp.MustCompile(`, strength_bits: \d+`).ReplaceAllString(text, "")
				}
				_, core := learner(t, model, text)
				lint(t, core)
				if _, err := verify(t, c.simulator, core, core.Source); err != nil {
					t.Error(err)
				}
				wrapping := bytes.Replace(core.Source, []byte("if (value["), []byte("if (1 || value["), 1)
				if name == "three" {
					if _, err := verify(t, Icarus, core, wrapping); !isMismatch(err) {
						t.Errorf("a core that wraps gave %v", err)
					}
				}
			})
		}
	}
}

func isMismatch(err error) bool {
	_, differs := errors.AsType[*verilog.Mismatch](err)
	return differs
}

// Whatever a core calls its own signals, a module of the same name is renamed.
func TestModuleNamesAvoidEverySignal(t *testing.T) {
	for _, model := range circuits {
		const text = "\ngroups: {g: {p: AB+@1}}"
		_, core := learner(t, model, text)
		for _, declaration := range declarations.FindAllSubmatch(core.Source, -1) {
			name := string(declaration[1])
			_, core := learner(t, model, "name: \""+name+"\""+text)
			for _, declaration := range declarations.FindAllSubmatch(core.Source, -1) {
				if string(declaration[1]) == core.Name {
					t.Errorf("%s: module %s has a signal of that name", model, name)
				}
			}
		}
	}
}

var declarations = regexp.MustCompile(`\b(?:wire|reg|input|function|localparam) +(?:wire +)?(?:signed +)?(?:\[\d+:0\] +)?(\w+) *[;=,)(]`)

func TestAutomatonCost(t *testing.T) {
	tooltest.Need(t, "yosys", "nextpnr-ice40")
	t.Parallel()
	_, core := learner(t, circuit.ECAModel, "groups: {g: {p: 3A+@2.5/B+@20}}")
	cost, err := Measure(t.Context(), core, core.Source)
	if err != nil || cost.On(fpga.Series7).LUTs > 750 || cost.On(fpga.Series7).FlipFlops > 326 || cost.On(fpga.ICE40).ClockMHz < 12 {
		t.Fatalf("got %+v, %+v, %v", cost, cost.On(fpga.Series7), err)
	}
}

func TestTogglesOfACounter(t *testing.T) {
	tooltest.Need(t, "yosys")
	t.Parallel()
	const source = `module ring(input clk, rst, output reg [3:0] out);
		always @(posedge clk) out <= rst ? 4'd1 : {out[2:0], out[3]};
	endmodule`
	core := &verilog.Core{Inputs: []verilog.Signal{{Name: "rst"}}, Outputs: []verilog.Signal{{Name: "out"}}}
	period := 4
	core.Protocol.Vectors = func(yield func(verilog.Vector) bool) {
		for cycle := 0; yield(verilog.Vector{Cycles: 1, Words: []uint64{uint64(1 - min(cycle, 1)), 1 << (cycle % period)}}); cycle++ {
		}
	}
	netlist, err := Synthesize(t.Context(), fpga.Series7, "ring", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := netlist.Toggles(t.Context(), core, 101); err != nil || got.Toggles != 200 {
		t.Errorf("two flip-flops change in each of 100 cycles, but got %+v, %v", got, err)
	}
	period = 3
	if _, err := netlist.Toggles(t.Context(), core, 101); !errors.Is(err, ErrNetlistDiffers) {
		t.Errorf("against another model: got %v", err)
	}
}

// BenchmarkCosts reports both circuits' sizes and toggles, for stimuli of 2.5 to 20 s.
func BenchmarkCosts(b *testing.B) {
	tooltest.Need(b, "yosys")
	for name, trials := range map[string]string{"1": "20A+@2.5/5A+@20", "2": "20A+@2.5/5B+@20", "8": "5A+@2.5/5BC+@2.5/5DE+@2.5/5F+@2.5/5GH+@20"} {
		for _, model := range circuits {
			b.Run(name+"/"+model.Name, func(b *testing.B) {
				_, core := learner(b, model, "groups: {g: {p: "+trials+"}}")
				cost, err := Measure(b.Context(), core, core.Source)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(cost.On(fpga.Series7).LUTs), "LUTs")
				b.ReportMetric(float64(cost.On(fpga.Series7).FlipFlops), "FFs")
				b.ReportMetric(float64(cost.Activity.Toggles)/1e6, "Mtoggles")
				b.ReportMetric(cost.On(fpga.ICE40).ClockMHz, "MHz")
			})
		}
	}
}

// The harness does nothing but clock the core, and Verilator has all its optimisations.
const harness = `#include "Vcore.h"
#include <chrono>
#include <cstdio>
int main() {
	Vcore core;
	auto clock = [&] { core.clk = 0; core.eval(); core.clk = 1; core.eval(); };
	auto start = std::chrono::steady_clock::now();
	core.rst = 1; clock(); core.rst = 0; core.tick = 1;
	for (int trial = 0; trial < 260; trial++) {
		core.cs = 1;
		for (int i = 0; i < TICKS; i++) clock();
		core.cs = 0; core.us = trial < 80 || trial >= 180; clock(); core.us = 0;
		while (core.busy) clock();
	}
	printf("%f", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}`

// BenchmarkAgainstVerilator times one subject of acquisition, extinction and reacquisition both ways.
func BenchmarkAgainstVerilator(b *testing.B) {
	tooltest.Need(b, "verilator")
	text, err := os.ReadFile("../examples/conditioning/acquisition.yaml")
	if err != nil {
		b.Fatal(err)
	}
	e, core := learner(b, circuit.ECAModel, string(text))
	e.Subjects = 1
	design, _ := circuit.New(e)
	w, err := newWorkDir(map[string][]byte{"core.v": core.Source, "main.cpp": []byte(strings.Replace(harness, "TICKS", fmt.Sprint(design.Ticks(5)), 1))})
	if err != nil {
		b.Fatal(err)
	}
	defer w.remove()
	if _, err := w.run(b.Context(), "verilator", "--cc", "--exe", "--build", "-j", "0", "-O3", "--x-assign", "fast", "--x-initial", "fast", "--noassert",
		"-MAKEFLAGS", "OPT_FAST=-O3", "-CFLAGS", "-march=native", "--prefix", "Vcore", "core.v", "main.cpp"); err != nil {
		b.Fatal(err)
	}
	seconds, err := w.run(b.Context(), w.path("obj_dir/Vcore"))
	theirs, _ := time.ParseDuration(seconds + "s")
	for b.Loop() {
		simulation, _ := learn.New(e)
		_, err = simulation.Summarize(b.Context(), 260)
		if err != nil {
			break
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(theirs)*float64(b.N)/float64(b.Elapsed()), "times-faster")
}
