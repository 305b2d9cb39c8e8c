package eda

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/board"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/motion"
	"example.com/ashinami/robot"
	"example.com/ashinami/verilog"
	"example.com/ashinami/walk"
)

// servoBoard is a UP5K with a pin for each of 18 servos. Its first button is active low.
func servoBoard(hz int) *board.Board {
	var pins []string
	for _, number := range []int{4, 2, 47, 45, 3, 48, 46, 44, 43, 38, 34, 31, 42, 36, 32, 28, 27, 25} {
		pins = append(pins, fmt.Sprintf("P%d: %[1]d", number))
	}
	return must(board.Parse("b.yaml", fmt.Appendf(nil, `{family: ice40, device: up5k, package: sg48, clock_pin: 35, clock_hz: %d, rx_pin: 6,
		buttons: {A: low 10, B: 19}, leds: {L: 26}, pins: {%s}}`, hz, strings.Join(pins, ", "))))
}

func TestWalkingTopsAreSmallAndMeetTiming(t *testing.T) {
	tooltest.Need(t, "yosys", "nextpnr-ice40", "icepack")
	for name, c := range map[string]struct {
		board    *board.Board
		mostLUTs int
	}{
		"hexapod-12": {must(board.Load("icebreaker")), 1000},
		"hexapod-18": {servoBoard(12_000_000), 2500},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			chip, _ := exampleChip(t, name)
			top, files := onBoard(t, chip, c.board)
			b := must(BuildBitstream(t.Context(), c.board, top, files))
			t.Logf("%d LUTs, %d flip-flops, %d block RAMs, %.1f MHz", b.Netlist.LUTs, b.Netlist.FlipFlops, b.Netlist.BlockRAMs, b.ClockMHz)
			if b.Netlist.LUTs > c.mostLUTs || b.ClockMHz < 12 {
				t.Fail()
			}
		})
	}
}

func TestARobotCoreMatchesItsModel(t *testing.T) {
	tooltest.Need(t, "iverilog")
	for _, name := range []string{"hexapod-12", "quadruped-12", "walker"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name != "walker" {
				tooltest.Long(t)
			}
			chip, _ := exampleChip(t, name)
			core := chip.Robot
			source := slices.Concat(core.Source, chip.Controller.Source)
			if name == "walker" { // the smallest, as Icarus is slow
				must(Simulate(t.Context(), Icarus, core, source, core.Quick, nil))
			}
			tooltest.Need(t, "verilator")
			must(Simulate(t.Context(), Verilator, core, source, core.Thorough, nil))
		})
	}
}

func TestAnAlteredRobotCoreFails(t *testing.T) {
	tooltest.Need(t, "iverilog")
	t.Parallel()
	chip, _ := exampleChip(t, "walker")
	core := chip.Robot
	truncating := strings.Replace(string(core.Source), "product <= 20'sd32768", "product <= 20'sd0", 1)
	_, err := Simulate(t.Context(), Icarus, core, append([]byte(truncating), chip.Controller.Source...), core.Quick, nil)
	if !strings.Contains(fmt.Sprint(err), "differs from the model") {
		t.Errorf("a multiplier that does not round gives %v", err)
	}
}

// pinEvent is a change of a top level's inputs, at a time in microseconds.
type pinEvent struct {
	time  int
	pin   string
	level int
}

// typed sends a key 10 ms into a frame, so that the frame after it is the first to see it.
func typed(frame int, key byte) (events []pinEvent) {
	bits := 1<<9 | int(key)<<1
	for i := range 10 {
		events = append(events, pinEvent{20_000*frame + 10_000 + i*1_000_000/9600, "rx", bits >> i & 1})
	}
	return events
}

// pressed holds a button down from 5 ms into a frame. It bounces as it closes and as it opens.
func pressed(frame int, pin string, down int) (events []pinEvent) {
	for _, at := range []int{5000, 45_000} {
		for bounce := range 5 {
			events = append(events, pinEvent{20_000*frame + at + 400*bounce, pin, down ^ bounce%2})
		}
		down ^= 1
	}
	return events
}

// pulses simulates a top level from power-on, and returns the widths that its pins give in each frame. It checks that
// the frames are 20 ms long. With netlist, it simulates what Yosys makes of it for an iCE40.
func pulses(t *testing.T, chip *verilog.Chip, hz int, netlist bool, frames int, events []pinEvent) [][]int {
	top, files := onBoard(t, chip, servoBoard(hz))
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return filepath.Ext(name) != ".v" })
	servos := chip.Walk.Robot.Servos
	var ports, script strings.Builder
	for i, s := range servos {
		fmt.Fprintf(&ports, ", .servo_%s(servos[%d])", s.Name, i)
	}
	slices.SortStableFunc(events, func(a, b pinEvent) int { return a.time - b.time })
	clocks := func(microseconds int) int { return microseconds * hz / 1e6 }
	for _, e := range events {
		fmt.Fprintf(&script, "wait_until(%d); %s = %d;\n", clocks(e.time), e.pin, e.level)
	}
	sources := slices.Sorted(maps.Keys(files))
	files["bench.v"] = fmt.Appendf(nil, `module bench;
		reg clk = 0, rx = 1, next_gait = 1, next_speed = 0;
		wire [%[1]d:0] servos;
		reg [%[1]d:0] last = 0;
		integer now = 0, i;
		%[2]s dut(.board_clk(clk), .rx(rx), .next_gait(next_gait), .next_speed(next_speed), .led_step()%[3]s);
		task wait_until(input integer clocks);
			while (now < clocks) begin
				#1 clk = 1; #1 clk = 0; now = now + 1;
				if (servos != last) for (i = 0; i <= %[1]d; i = i + 1) if (servos[i] != last[i]) $display("edge %%0d %%0d %%0d", i, servos[i], now);
				last = servos;
			end
		endtask
		initial begin %[4]s wait_until(%[5]d); $finish; end
		endmodule`, len(servos)-1, top, &ports, &script, clocks(20_000*frames))
	var commands [][]string
	if netlist {
		yosys := must(filepath.EvalSymlinks(must(exec.LookPath("yosys"))))
		files["cells.v"] = must(os.ReadFile(filepath.Join(filepath.Dir(yosys), "../share/yosys/ice40/cells_sim.v")))
		commands = append(commands, []string{"yosys", "-q", "-p", "read_verilog " + strings.Join(sources, " ") + "; synth_ice40 -top " + top + "; splitnets; write_verilog -noattr netlist.v"})
		sources = []string{"netlist.v", "cells.v"}
	}
	output := inWorkDir(t, files, append(commands, verilate(append(sources, "bench.v")...), []string{"obj_dir/Vbench"})...)

	widths := make([][]int, frames)
	rose, sent := make([]int, len(servos)), make([]int, len(servos))
	microseconds := func(clocks int) int { return int(math.Round(float64(clocks) * 1e6 / float64(hz))) }
	for line := range strings.Lines(output) {
		var servo, level, now int
		if _, err := fmt.Sscanf(line, "edge %d %d %d", &servo, &level, &now); err != nil {
			continue
		}
		if level == 1 {
			if period := microseconds(now - rose[servo]); sent[servo] > 0 && period != 20_000 {
				t.Fatalf("a frame lasts %d µs", period)
			}
			rose[servo] = now
			continue
		}
		if widths[sent[servo]] == nil {
			widths[sent[servo]] = make([]int, len(servos))
		}
		widths[sent[servo]][servo] = microseconds(now - rose[servo])
		sent[servo]++
	}
	return widths
}

func samePulses(t *testing.T, got, want [][]int) {
	t.Helper()
	for frame := range want {
		if !slices.Equal(got[frame], want[frame]) {
			t.Fatalf("in frame %d the pins give %v, and the model %v", frame, got[frame], want[frame])
		}
	}
}

// From serial keys to servo pins, the top level is the Go model, and so is its walk in physics.
func TestKeysAtThePinsGiveTheModelsPulses(t *testing.T) {
	tooltest.Need(t, "verilator")
	for name, hz := range map[string]int{"hexapod-12": 1_000_000, "hexapod-18": 2_500_000, "quadruped-12": 1_000_000, "hexapod-servos": 1_000_000} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const frames = 430
			chip, _ := exampleChip(t, name)
			random := rand.New(rand.NewPCG(1, uint64(hz)))
			var events []pinEvent
			var keys []walk.Keystrokes
			script := []byte("1wq+aZ2s9-x3E4c d0w1 ") // with keys that mean nothing
			for i, key := range script {
				frame := 20*i + random.IntN(10)
				events = append(events, typed(frame, key)...)
				keys = append(keys, walk.Keystrokes{Time: float64(frame+1) * robot.FrameTime, Keys: string(key)})
			}
			got := pulses(t, chip, hz, false, frames, events)
			samePulses(t, got, chip.Walk.Play(keys, frames*robot.FrameTime))
			tooltest.NeedMuJoCo(t)
			track := must(motion.Physics(t.Context(), chip.Walk.Robot, got))[0]
			if all := track.Measure(0, frames); track.Measure(30, 40).Forward <= 0 || all.Tilt > 3 || all.HeightRange > 8 {
				t.Errorf("in physics it gives %+v", all)
			}
		})
	}
}

// The synthesised netlist stands at power-on, and its buttons choose a gait, start it and speed it up.
func TestNetlistFromPowerOn(t *testing.T) {
	tooltest.Need(t, "yosys", "verilator")
	t.Parallel()
	const frames = 50
	chip, _ := exampleChip(t, "hexapod-12")
	got := pulses(t, chip, 1_000_000, true, frames, slices.Concat(pressed(2, "next_gait", 0), pressed(5, "next_speed", 1), pressed(30, "next_speed", 1)))
	keys := must(chip.Walk.ParseKeys("0.06:1 0.12:w 0.62:++"))
	samePulses(t, got, chip.Walk.Play(keys, frames*robot.FrameTime))
	if slices.Max(got[0]) != 1500 || slices.Min(got[0]) != 1500 || slices.Equal(got[0], got[frames-1]) {
		t.Errorf("it starts at %v, and ends at %v", got[0], got[frames-1])
	}
}

// The hazard lasts 3 clocks, midway between two steps.
const hazardBench = `module bench;
	reg clk = 0, rst = 1, step = 0, hazard = 0;
	reg [1:0] mode = 0;
	wire [5:0] out;
	integer t;
	bot_walker dut(.clk(clk), .rst(rst), .step(step), .mode(mode), .tick(1'b1), .cue(1'b0), .hazard(hazard), .out(out), .cautious());
	initial begin
		#1 clk = 1; #1 clk = 0; rst = 0;
		for (t = 0; t < 800; t = t + 1) begin
			mode = t >= 400; hazard = t % 400 >= 150 && t % 400 < 153; step = t % 100 == 99;
			#1 clk = 1; #1 clk = 0;
			if (step) $display("step %0d", out);
		end
		$finish;
	end
endmodule`

func TestAShortHazardChangesAStepButStartsNoParkedRobot(t *testing.T) {
	tooltest.Need(t, "iverilog")
	t.Parallel()
	chip, net := robotChip(t, []byte("{name: bot, legs: 6, gaits: [stand, tripod, ripple], robot: {caution: {gait: ripple, cue_time: 4}}}"))
	files := chip.Sources()
	files["bench.v"] = []byte(hazardBench)
	output := inWorkDir(t, files, append([]string{"iverilog", "-o", "bench"}, slices.Collect(maps.Keys(files))...), []string{"vvp", "bench"})
	var want string
	state := net.Reset()
	for _, mode := range []int{0, 0, 0, 0, 1, 2, 1, 1} {
		state = net.Modes[mode].Step(state)
		want += fmt.Sprintln("step", state[:6].Bits())
	}
	if !strings.HasPrefix(output, want) {
		t.Errorf("got\n%swant\n%s", output, want)
	}
}
