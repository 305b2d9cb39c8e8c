package verilog

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/ashinami/board"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// topView is what the top level's template shows.
type topView struct {
	*Chip
	Name   string
	Pinout *board.Pinout
	// Drives gives the expression for each output and light.
	Drives                   map[string]string
	Modes, ModeBits, Outputs int
	Stimuli                  []string // the inputs that are conditioned stimuli
	US                       string
	Millisecond, Tick        int // in clocks
	Step, Grace              int // in milliseconds

	// These are for a robot with servos.
	Widths      []string // the ports of its core
	Microsecond ratio
}

// ratio is a strobe that comes Add times in Modulus clocks.
type ratio struct{ Add, Modulus int }

// computeAt is the microsecond of a frame at which the next widths are worked out, which is after the longest pulse.
const computeAt = robot.MaxWidth + 100

func (topView) Compute() int    { return computeAt }
func (topView) Full() int       { return walk.Full }
func (topView) UsualSpeed() int { return walk.UsualSpeed }
func (topView) TopSpeed() int   { return len(walk.Paces) - 1 }

// Keys has a case for each key that chooses a mode or a movement.
func (v topView) Keys() (cases []string) {
	for mode := range v.Walk.KeyedModes() {
		cases = append(cases, fmt.Sprintf(`"%d": mode <= %d'd%[1]d;`, mode, v.ModeBits))
	}
	for _, m := range v.Walk.Movements() {
		keys := fmt.Sprintf(`"%c"`, m.Key)
		if upper := strings.ToUpper(keys); upper != keys {
			keys += ", " + upper
		}
		axes := fmt.Sprintf("{%s, %s, %s}", signedByte(m.Forward), signedByte(m.Sideways), signedByte(m.Turn))
		cases = append(cases, fmt.Sprintf("%s: {forward, sideways, turn} <= %s;  // %s", keys, axes, m.Name))
	}
	return cases
}

func signedByte(value int8) string {
	if value < 0 {
		return fmt.Sprintf("-8'd%d", -value)
	}
	return fmt.Sprintf("8'd%d", value)
}

func (v *topView) ports() (inputs, outputs, lights []string) {
	v.Drives = map[string]string{}
	drive := func(list *[]string, name, format string, args ...any) {
		*list = append(*list, name)
		v.Drives[name] = fmt.Sprintf(format, args...)
	}
	if v.Controller == nil {
		v.Stimuli = signalNames(v.Name, "cs_", v.Learner.Circuit.Stimuli)
		v.US = "us"
		drive(&outputs, "response", "response_pulse")
		for level := range 4 { // a bar, from an eighth of the strength that the longest duration earns
			threshold := v.Learner.Circuit.Weakest / v.Learner.Circuit.ResponseUnit * float64(2*level+1) / 8
			drive(&lights, fmt.Sprint("led_response", level), "cr >= 16'sd%d", max(int(threshold), 1))
		}
		return append(slices.Clone(v.Stimuli), v.US), outputs, lights
	}

	inputs = []string{"next_gait", "next_speed"}
	v.Modes = len(v.net.Modes)
	v.ModeBits = modeBits(v.net)
	v.Outputs = len(v.net.Outputs())
	drive(&lights, "led_step", "blink")
	if v.Learner != nil {
		inputs = append(inputs, "cue", "hazard")
		v.Stimuli = []string{"cue"}
		v.US = "hazard"
		drive(&lights, "led_caution", "cautious")
	}
	for bit := range v.ModeBits {
		drive(&lights, fmt.Sprint("led_mode", bit), "mode[%d]", bit)
	}
	if v.Robot == nil {
		for i, name := range signalNames(v.Name, "out_", v.net.Outputs()) {
			drive(&outputs, name, "out[%d]", i)
		}
		return inputs, outputs, lights
	}
	v.Widths = widthNames(v.Walk, v.Robot.Name)
	for i, name := range signalNames(v.Name, "servo_", servoNames(v.Walk)) {
		drive(&outputs, name, "pulses[%d]", i)
	}
	return inputs, outputs, lights
}

// time works out every interval in the board's clocks.
func (v *topView) time() error {
	hz := v.Pinout.LogicHz()
	whole := func(value float64) int { return max(int(math.Round(value)), 1) }
	v.Millisecond = whole(hz / 1e3)
	if v.Learner != nil {
		v.Tick = whole(hz * v.Learner.Circuit.Tick)
		if math.Abs(float64(v.Tick)/(hz*v.Learner.Circuit.Tick)-1) > 0.005 {
			return fmt.Errorf("board %s cannot time a tick of %v s; set the parameter tick to a whole number of its clocks, at %.0f Hz", v.Pinout.Name, v.Learner.Circuit.Tick, hz)
		}
		// The US still counts for a fortieth of the shortest duration after a stimulus, within 5 to 50 ms.
		v.Grace = min(max(whole(v.Learner.Circuit.Shortest*25), 5), 50)
	}
	if v.Controller != nil {
		v.Step = whole(v.robot.StepTime() * 1000)
	}
	if v.Robot == nil {
		return nil
	}
	if needed := float64(v.Walk.Program.Clocks()) / (robot.FrameTime - computeAt/1e6); needed > hz {
		return fmt.Errorf("board %s has a clock of %.3g MHz, and this robot needs %.3g MHz to finish each frame; use a faster one", v.Pinout.Name, hz/1e6, needed/1e6)
	}
	microseconds := big.NewRat(1_000_000<<v.Pinout.Halvings(), int64(v.Pinout.ClockHz)) // in a clock
	v.Microsecond = ratio{int(microseconds.Num().Int64()), int(microseconds.Denom().Int64())}
	return nil
}

// Hold is how many milliseconds an input must be low before it counts as released.
func (v topView) Hold(input string) int {
	if slices.Contains(v.Stimuli, input) {
		return v.Grace
	}
	return 5 // longer than a button bounces
}

// Driven lists the outputs and the lights.
func (v topView) Driven() []board.Port { return slices.Concat(v.Pinout.Outputs, v.Pinout.LEDs) }

// Lights reports whether a light whose name starts so has an LED.
func (v topView) Lights(prefix string) bool {
	return slices.ContainsFunc(v.Pinout.LEDs, func(p board.Port) bool { return strings.HasPrefix(p.Name, prefix) })
}
