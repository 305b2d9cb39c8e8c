package eda

import (
	"fmt"
	"math/bits"
	"os"
	"testing"

	"example.com/ashinami/design"
	"example.com/ashinami/fpga"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/verilog"
)

type designedCore struct {
	*verilog.Core
	spec *gait.Spec
}

func designed(t testing.TB, text string, effort float64) designedCore {
	t.Helper()
	spec, err := gait.Parse("spec.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	result, err := design.Design(t.Context(), spec, design.Options{Effort: effort})
	if err != nil {
		t.Fatal(err)
	}
	core, err := verilog.Controller(result.Network)
	if err != nil {
		t.Fatal(err)
	}
	return designedCore{core, spec}
}

// counterAndTable is the usual controller, with the same ports and registered outputs.
func counterAndTable(spec *gait.Spec) []byte {
	longest := 1
	for _, g := range spec.Gaits {
		longest = max(longest, len(g.Cycle()))
	}
	text := fmt.Appendf(nil, "module counter(input clk, rst, step, input [%d:0] mode, output reg [%d:0] out);\n(* fsm_encoding = \"none\" *) reg [%d:0] t;\n",
		max(bits.Len(uint(len(spec.Gaits)-1)), 1)-1, len(spec.Outputs)-1, max(bits.Len(uint(longest-1)), 1)-1)
	text = fmt.Appendf(text, "always @(posedge clk) if (rst) begin t <= 0; out <= %d; end else if (step) case (mode)\n", spec.Gaits[0].Steps[0].Bits())
	for m, g := range spec.Gaits {
		text = fmt.Appendf(text, "%d: case (t)\n", m)
		for t, step := range g.Cycle()[1:] {
			text = fmt.Appendf(text, "%d: begin t <= %d; out <= %d; end\n", t, t+1, step.Bits())
		}
		text = fmt.Appendf(text, "default: begin t <= 0; out <= %d; end endcase\n", g.Steps[0].Bits())
	}
	return append(text, "endcase endmodule\n"...)
}

// BenchmarkAgainstCounter reports the 7-series sizes of each example, as a network and as a counter with a table.
func BenchmarkAgainstCounter(b *testing.B) {
	tooltest.Need(b, "yosys")
	for _, name := range []string{"hexapod", "commutation", "hexapod-five", "quadruped", "hexapod-servos", "centipede"} {
		b.Run(name, func(b *testing.B) {
			text, err := os.ReadFile("../examples/" + name + ".yaml")
			if err != nil {
				b.Fatal(err)
			}
			core := designed(b, string(text), 1)
			for top, source := range map[string][]byte{core.Name: core.Source, "counter": counterAndTable(core.spec)} {
				netlist, err := Synthesize(b.Context(), fpga.Series7, top, source)
				if err != nil {
					b.Fatal(err)
				}
				label := "network"
				if top == "counter" {
					label = top
				}
				b.ReportMetric(float64(netlist.LUTs), label+"-LUTs")
				b.ReportMetric(float64(netlist.FlipFlops), label+"-FFs")
			}
		})
	}
}
