package walk

import (
	"math"

	"example.com/ashinami/internal/microcode"
	"example.com/ashinami/robot"
)

// A table has 16 cells a side, and is read by linear interpolation. On a hobby leg that is within 0.1 mm.
const (
	cellBits = 4
	cells    = 1 << cellBits
	cellSize = microcode.One / cells
)

// perDegree is the units of an angle.
const perDegree = 64

// locate finds the cell that a fraction is in, and how far through it.
func (l *law) locate(x, cell, fraction expr) {
	l.Set(fraction, x.Clamp(l.zero, l.Int(microcode.One-1)))
	l.Set(cell, fraction.And(l.Int(-cellSize)).Times(l.Int(cells)))
	l.Set(fraction, fraction.And(l.Int(cellSize-1)).ShiftLeft(cellBits))
}

// between interpolates from the present cell of a table, or from one so many entries further on.
func (l *law) between(table microcode.Table, further int) expr {
	low, high := table.At(l.cell, further), table.At(l.cell, further+1)
	return high.Minus(low).Times(l.fraction).Plus(low)
}

// curve returns a function of a fraction. The value must be used before the next curve is made.
func (l *law) curve(name string, x expr, f func(x float64) float64) expr {
	l.locate(x, l.cell, l.fraction)
	return l.between(l.Table(name, tabulate(cells+1, func(i int) float64 { return f(float64(i) / cells) })), 0)
}

// locateOnGrid finds the cell of two fractions, for surface.
func (l *law) locateOnGrid(x, y expr) {
	l.locate(y, l.row, l.upright)
	l.locate(x, l.cell, l.fraction)
	l.Set(l.cell, l.row.ShiftLeft(cellBits).Plus(l.row).Plus(l.cell))
}

// surface returns a variable that is set to a function of the two fractions that were located last.
func (l *law) surface(name string, f func(x, y float64) float64) expr {
	const side = cells + 1
	table := l.Table(name+"_of", tabulate(side*side, func(i int) float64 { return f(float64(i%side)/cells, float64(i/side)/cells) }))
	value := l.Variable(name)
	l.Set(value, l.between(table, 0))
	l.Set(value, l.between(table, side).Minus(value).Times(l.upright).Plus(value))
	return value
}

// turnJoints is the inverse kinematics of a leg.
func (l *law) turnJoints(sway [axes]expr, clearance expr) {
	l.Remark("---- The joints ----")
	var at []expr // the foot's offset from the shifted body
	for direction, foot := range l.foot {
		if l.Sways() {
			foot = foot.Minus(l.along(direction, sway))
		}
		at = append(at, foot)
	}
	b := l.Robot.Body
	fraction := func(offset expr) expr { return offset.Plus(l.Int(halfRange)) }
	millimetres := func(x float64) float64 { return (2*x - 1) * halfRange / l.scale }
	switch {
	case !l.Robot.Measured:
		place := l.Variable("place")
		l.Set(place, at[0])
		l.turnUnmeasured(place, clearance)
	case b.Joints == 2:
		l.turn(robot.Lift, l.curve("lift_of", clearance, func(x float64) float64 {
			a, _ := l.angles(offset{}, x)
			return perDegree * a[robot.Lift]
		}))
		l.turn(robot.Swing, l.curve("swing_of", fraction(at[0]), func(x float64) float64 {
			degrees, _ := l.swingAngle(offset{across: millimetres(x)})
			return perDegree * degrees
		}))
	default:
		// At a corner of its range, a foot is up to half as far again from its usual radius.
		radiusRange := 1.5 * halfRange / l.scale
		l.locateOnGrid(fraction(at[0]), fraction(at[1]))
		l.turn(robot.Swing, l.surface("swing", func(x, y float64) float64 {
			degrees, _ := l.swingAngle(offset{millimetres(x), millimetres(y)})
			return perDegree * degrees
		}))
		radius := l.surface("radius", func(x, y float64) float64 {
			_, radius := l.swingAngle(offset{millimetres(x), millimetres(y)})
			return halfRange * (1 + (radius-b.Radius())/radiusRange)
		})
		l.locateOnGrid(radius, clearance)
		for _, joint := range []robot.Joint{robot.Lift, robot.Knee} {
			l.turn(joint, l.surface(joint.String(), func(x, y float64) float64 {
				lift, knee, _ := b.Reach(b.Radius()+(2*x-1)*radiusRange, y*b.Lift-b.Height)
				if joint == robot.Knee {
					return perDegree * knee
				}
				return perDegree * lift
			}))
		}
	}
}

// byServo returns a constant for each leg's servo of a joint.
func (l *law) byServo(joint robot.Joint, name string, value func(*robot.Servo) float64) expr {
	return l.byLeg(joint.String()+"_"+name, func(leg int) float64 { return value(l.Robot.Servo(leg, joint)) })
}

// turn sends a joint to an angle.
func (l *law) turn(joint robot.Joint, angle expr) {
	centre := l.byServo(joint, "centre", func(s *robot.Servo) float64 { return float64(s.Centre) })
	slope := l.byServo(joint, "slope", func(s *robot.Servo) float64 { return microcode.One * (s.Width(1) - s.Width(0)) / perDegree })
	l.send(joint, angle.Times(slope).Plus(centre))
}

// turnUnmeasured spreads the lift and the stroke over the travel of their servos.
func (l *law) turnUnmeasured(place, clearance expr) {
	down := l.byServo(robot.Lift, "down", func(s *robot.Servo) float64 { return unmeasuredWidth(s, 0, 0) })
	rise := l.byServo(robot.Lift, "rise", func(s *robot.Servo) float64 { return unmeasuredWidth(s, 0, 1) - unmeasuredWidth(s, 0, 0) })
	l.send(robot.Lift, clearance.Times(rise).Plus(down))

	slope := func(name string, side float64) expr {
		return l.byServo(robot.Swing, name, func(s *robot.Servo) float64 {
			return microcode.One * side * (unmeasuredWidth(s, side, 0) - float64(s.Centre)) / (l.strokeForTravel() * l.scale)
		})
	}
	centre := l.byServo(robot.Swing, "centre", func(s *robot.Servo) float64 { return float64(s.Centre) })
	ahead, behind := place.Max(l.zero).Times(slope("ahead", 1)), place.Min(l.zero).Times(slope("behind", -1))
	l.send(robot.Swing, ahead.Plus(behind).Plus(centre))
}

// send moves a servo's width toward a target, within its limits and its slew.
func (l *law) send(joint robot.Joint, target expr) {
	least := l.byServo(joint, "min", func(s *robot.Servo) float64 { return float64(s.Min) })
	most := l.byServo(joint, "max", func(s *robot.Servo) float64 { return float64(s.Max) })
	slew := l.byServo(joint, "slew", func(s *robot.Servo) float64 { return math.Floor(float64(s.Slew) * robot.FrameTime) })
	l.approach(l.width[joint], target.Clamp(least, most), slew)
	l.Out(int(joint), l.width[joint])
}

// start has the robot stand, after a reset.
func (l *law) start() {
	l.Set(l.resting, l.one)
	l.EachLeg(func() {
		for joint := range robot.Joint(l.Robot.Body.Joints) {
			l.Set(l.width[joint], l.byServo(joint, "start", l.startWidth))
			l.Out(int(joint), l.width[joint])
		}
	})
}

// startWidth is a servo's when the robot stands. Without a body, a lift servo whose centre is not midway starts there.
func (p *Plan) startWidth(s *robot.Servo) float64 {
	if p.Robot.Measured {
		a, _ := p.angles(offset{}, 0)
		return s.Width(a[s.Joint])
	}
	if s.Centre != (s.Min+s.Max)/2 {
		return float64(s.Centre)
	}
	return unmeasuredWidth(s, 0, 0)
}
