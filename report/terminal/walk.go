package terminal

import (
	"fmt"
	"io"
	"math"
	"strings"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/motion"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// tenths has no minus sign on a value that rounds to 0.
func tenths(value float64, unit string) string {
	return fmt.Sprintf("%.1f%s", math.Round(10*value)/10+0, unit)
}

func printWalker(out io.Writer, c *walk.Controller, method walk.Method) {
	how := "by kinematics"
	if method == walk.Physics {
		how = "in physics, by MuJoCo"
	}
	fmt.Fprintf(out, "%s: %s of %d joints, %s\n", c.Network.Name, prose.Count(len(c.Robot.Legs), "leg"), c.Robot.Body.Joints, how)
	if !c.Robot.Measured {
		fmt.Fprintln(out, "The spec has no body, so these figures are for a typical small one.")
	}
	fmt.Fprintln(out)
}

// footing returns the headings and the cells that say how well some walks kept their feet. The slip is the first one's.
func footing(method walk.Method, walks ...motion.Measures) (headings, cells []string) {
	worst := walks[0]
	for _, m := range walks[1:] {
		worst.Margin = min(worst.Margin, m.Margin)
		worst.Tilt = max(worst.Tilt, m.Tilt)
		worst.Torque = max(worst.Torque, m.Torque)
		worst.Fell = worst.Fell || m.Fell
	}
	headings = []string{"slip", "least margin"}
	cells = []string{fmt.Sprintf("%.0f%%", 100*worst.Slip), fmt.Sprintf("%.0f mm", math.Round(worst.Margin)+0)}
	if method != walk.Physics {
		return headings, cells
	}
	fell := "no"
	if worst.Fell {
		fell = "FELL"
	}
	return append(headings, "tilt", "peak torque", "fell"), append(cells, tenths(worst.Tilt, "°"), fmt.Sprintf("%.2f N m", worst.Torque), fell)
}

// Survey prints how each gait walks.
func Survey(out io.Writer, c *walk.Controller, method walk.Method, gaits []walk.Performance) {
	printWalker(out, c, method)
	headings, _ := footing(method, motion.Measures{})
	rows := [][]string{append([]string{"gait", "step", "speed", "drift", "turn rate"}, headings...)}
	for _, g := range gaits {
		speed := tenths(g.Walking.Forward, " mm/s")
		if g.Stated != 0 {
			speed += fmt.Sprintf(" (%.0f%%)", 100*g.Walking.Forward/g.Stated)
		}
		_, cells := footing(method, g.Walking, g.Turning)
		rows = append(rows, append([]string{g.Gait, fmt.Sprint(g.StepTime, " s"), speed, tenths(g.Walking.Turn, "°/s"), tenths(g.Turning.Turn, "°/s")}, cells...))
	}
	Table(out, "  ", rows)
	fmt.Fprintln(out, "\nSpeed, drift and slip are straight ahead, and the turn is on the spot. A negative margin is unsupported.")
}

// Trip prints what a robot did after each of some keys.
func Trip(out io.Writer, c *walk.Controller, method walk.Method, trip *walk.Trip) {
	printWalker(out, c, method)
	headings, _ := footing(method, motion.Measures{})
	rows := [][]string{append([]string{"from", "keys", "forward", "to the left", "turn left"}, headings...)}
	for _, s := range trip.Stretches {
		_, cells := footing(method, s.Measures)
		row := []string{fmt.Sprint(s.Time, " s"), strings.ReplaceAll(s.Keys, " ", "_"), tenths(s.Forward, " mm/s"), tenths(s.Sideways, " mm/s"), tenths(s.Turn, "°/s")}
		rows = append(rows, append(row, cells...))
	}
	Table(out, "  ", rows)
	fmt.Fprintf(out, "\nAfter %.4g s it is %s forward and %s to the left, and has turned %s to the left.\n",
		float64(len(trip.Widths))*robot.FrameTime, tenths(trip.X, " mm"), tenths(trip.Y, " mm"), tenths(trip.Heading, "°"))
}

// Paces prints the seconds in a step of each gait: the usual, and the least that the servos can follow.
func Paces(out io.Writer, p *walk.Plan) {
	rows := [][]string{{"key", "gait", "step", "the servos allow", "speed"}}
	for mode, g := range p.Gaits {
		if !p.Walks(mode) {
			continue
		}
		row := []string{"", g.Name, fmt.Sprint(p.StepTimes[mode], " s"), fmt.Sprintf("%.2f s", math.Ceil(100*p.Fastest[mode]-1e-6)/100), ""}
		if mode < p.KeyedModes() {
			row[0] = fmt.Sprint(mode)
		}
		if p.Robot.Measured {
			row[4] = tenths(p.Speed(mode), " mm/s")
		}
		rows = append(rows, row)
	}
	if !p.Robot.Measured {
		rows[0][4] = ""
	}
	Table(out, "  ", rows)
}
