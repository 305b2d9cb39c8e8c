package eda

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/board"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
	"example.com/ashinami/verilog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func robotChip(t *testing.T, text []byte) (*verilog.Chip, *network.Network) {
	net := must(design.Design(t.Context(), must(gait.Parse("spec.yaml", text)), design.Options{Effort: 0.1})).Network
	return must(verilog.RobotChip(net, must(robot.Parse("spec.yaml", text, net)))), net
}

func exampleChip(t *testing.T, name string) (*verilog.Chip, *network.Network) {
	return robotChip(t, must(os.ReadFile("../examples/"+name+".yaml")))
}

func onBoard(t *testing.T, chip *verilog.Chip, b *board.Board) (top string, files map[string][]byte) {
	files, _, err := chip.Top(b)
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(files, chip.Sources())
	return verilog.TopName(chip.Cores()[0]), files
}

// inWorkDir runs commands on the files, and returns what the last one printed.
func inWorkDir(t *testing.T, files map[string][]byte, commands ...[]string) (output string) {
	t.Helper()
	w := must(newWorkDir(files))
	defer w.remove()
	for _, command := range commands {
		var err error
		output, err = w.run(t.Context(), command[0], command[1:]...)
		if err != nil {
			t.Fatal(err)
		}
	}
	return output
}

func verilate(sources ...string) []string {
	return append([]string{"verilator", "--binary", "-j", "0", "-Wno-fatal", "-Wno-lint", "-Wno-style", "-DNO_ICE40_DEFAULT_ASSIGNMENTS", "--top-module", "bench"}, sources...)
}

func TestBitstreamsMeetTiming(t *testing.T) {
	tooltest.Need(t, "yosys", "nextpnr-ice40", "icepack")
	for _, name := range []string{"walker"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			chip, _ := exampleChip(t, name)
			b := must(board.Load("icebreaker"))
			top, files := onBoard(t, chip, b)
			bitstream, err := BuildBitstream(t.Context(), b, top, files)
			if err != nil || bitstream.ClockMHz < 12 || len(bitstream.Data) < 100_000 || strings.Count(string(files[top+".pcf"]), "servo_") != 12 {
				t.Fatalf("got %v", err)
			}
			t.Logf("the limit is %.1f MHz", bitstream.ClockMHz)
		})
	}
}

func TestTopsAreCleanAndEveryPortHasOnePin(t *testing.T) {
	tooltest.Need(t, "verilator", "tclsh")
	t.Parallel()
	walker, _ := exampleChip(t, "walker")
	plain, _ := robotChip(t, []byte("name: edge\noutputs: ['a} [exit 1]', 右, c]\ngaits: {g: [+--, -+-, --+]}"))
	e, _ := learner(t, circuit.EulerModel, "groups: {g: {p: ABCDE+@2}}")
	// Each Vivado command is a stand-in that checks its files, or prints the pin that it is given.
	const standIns = `foreach name {synth_design opt_design place_design route_design report_utilization report_timing_summary
		create_clock create_generated_clock get_timing_paths current_design get_pins} { proc $name args {} }
		proc get_property args { return 1 }
		proc get_ports name { return $name }
		proc read_verilog files { foreach f $files { close [open $f] } }
		proc read_xdc f { source $f }
		proc set_property {key value port} { if {$key eq "-dict"} { puts "$port [dict get $value PACKAGE_PIN]" } }
		proc write_bitstream args { puts done }
		source `
	for _, chip := range []*verilog.Chip{walker, plain, must(verilog.LearnerChip(e))} {
		for _, name := range board.Names() {
			top, files := onBoard(t, chip, must(board.Load(name)))
			if output := inWorkDir(t, files, []string{"verilator", "--lint-only", "-Wall", top + ".v"}); complaint.MatchString(output) {
				t.Error(output)
			}
			assigned := strings.ReplaceAll(string(files[top+".pcf"]), "set_io ", "")
			if files[top+".tcl"] != nil {
				files["run.tcl"] = []byte(standIns + top + ".tcl")
				var finished bool
				assigned, finished = strings.CutSuffix(inWorkDir(t, files, []string{"tclsh", "run.tcl"}), "done\n")
				if !finished {
					t.Errorf("the script printed %s", assigned)
				}
			}
			var ports, declared []string
			pins := map[string]bool{}
			for line := range strings.Lines(assigned) {
				ports = append(ports, strings.Fields(line)[0])
				pins[strings.Fields(line)[1]] = true
			}
			for _, port := range regexp.MustCompile(`(?m)^    (?:input |output) wire (\w+)`).FindAllSubmatch(files[top+".v"], -1) {
				declared = append(declared, string(port[1]))
			}
			slices.Sort(ports)
			if len(pins) != len(ports) || !slices.Equal(ports, slices.Sorted(slices.Values(declared))) {
				t.Errorf("%s on %s has the ports %v, and the pins\n%s", top, name, declared, assigned)
			}
		}
	}
}

// Sixty trials end with the hazard, and forty without. The walker steps twenty times in a cue.
const walkerBench = `module bench;
	reg clk = 0, rst = 1, step = 0, cue = 0, hazard = 0, was;
	wire [5:0] out;
	wire cautious;
	integer trial, t;
	walker_walker dut(.clk(clk), .rst(rst), .step(step), .mode(1'b0), .tick(1'b1), .cue(cue), .hazard(hazard), .out(out), .cautious(cautious));
	initial begin
		#1 clk = 1; #1 clk = 0; rst = 0;
		for (trial = 0; trial < 100; trial = trial + 1)
			for (t = 0; t < CUE * 3 / 2; t = t + 1) begin
				cue = t < CUE; hazard = !cue && t < CUE * 5 / 4 && trial < 60; step = t % (CUE / 20) == 7; was = cautious;
				#1 clk = 1; #1 clk = 0;
				if (step) $display("step %0d %0d %0d %0d", trial, t * 100 / CUE, was, out);
			end
		$finish;
	end
endmodule`

func TestWalkerLearnsCaution(t *testing.T) {
	tooltest.Need(t, "verilator")
	t.Parallel()
	chip, net := robotChip(t, []byte("{name: walker, legs: 6, gaits: [tripod, ripple], robot: {caution: {gait: ripple, cue_time: 4}}}"))
	files := chip.Sources()
	files["bench.v"] = []byte(strings.ReplaceAll(walkerBench, "CUE", fmt.Sprint(int(4/chip.Learner.CycleTime))))
	changes := slices.Repeat([]int{-1}, 100) // for each trial, in percent of the cue
	steps := 0
	for line := range strings.Lines(inWorkDir(t, files, verilate(slices.Collect(maps.Keys(files))...), []string{"obj_dir/Vbench"})) {
		var trial, percent, mode int
		var out uint64
		if _, err := fmt.Sscanf(line, "step %d %d %d %d", &trial, &percent, &mode, &out); err != nil {
			continue
		}
		steps++
		if !slices.Contains(net.Modes[mode].Orbit, network.FromBits(6, out)) {
			t.Fatalf("trial %d: a step in mode %d is off its gait", trial, mode)
		}
		if mode == 1 && changes[trial] < 0 {
			changes[trial] = percent
		}
	}
	if steps != 3000 || changes[0] < 100 || slices.Min(changes[30:60]) < 50 || slices.Max(changes[30:60]) >= 100 || slices.Max(changes[75:]) >= 0 {
		t.Errorf("in %d steps, the gait changed at %v", steps, changes)
	}
}
