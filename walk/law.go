package walk

import (
	"math"

	"example.com/ashinami/internal/microcode"
	"example.com/ashinami/robot"
)

// The numbers of the control law's inputs.
const (
	ModeInput = iota
	ForwardInput
	SidewaysInput
	TurnInput
	SpeedInput
	CautiousInput // 1 if it has been set at any time since it was last read
	LiftedInput   // 1 if the network lifts the present leg
)

// AxisShift is how far an axis of a command is shifted left as an input.
const AxisShift = 7

type expr = *microcode.Expr

// law builds the program that runs in each frame. Its four parts come in this order: the command, the rhythm, the feet
// and the joints. A flag is 0 or 1.
type law struct {
	*microcode.Builder
	*Plan
	zero, one, whole expr // whole is 1 as a fraction
	// scale is the units of an offset in a millimetre.
	scale float64
	// stroke is Plan.strokes in those units, by axis of a command and then by direction on the leg.
	stroke [axes][]expr
	walks  microcode.Table

	// The command.
	wanted, moving, alarmed expr
	command, drive          [axes]expr // as given, and in strides for each step as the body follows it

	// The rhythm. The network is a step ahead, so that a leg knows whether it is to land.
	mode, nextMode   expr
	phase, advance   expr       // through the step, and its change in a frame
	resting          expr       // the step has nothing to do, and so ends at once
	lifted, next     expr       // by leg: in this step, and in the one after
	progress, gained expr       // by leg: through its lifted steps at the start of this one, and what this one adds
	aim              []expr     // by direction and leg: where its swing is to end
	shifts           [3][2]expr // of the body in the last step, this one and the next: forward and sideways

	// The feet.
	foot              []expr // by direction and leg: its offset
	displaced         expr   // by leg: a flag
	unsettled, gain   expr
	width             []expr // by joint and leg
	cell, row         expr   // of a table
	fraction, upright expr   // within that cell
}

func (p *Plan) compile() *microcode.Program {
	b := microcode.NewBuilder(len(p.Robot.Legs))
	l := &law{Builder: b, Plan: p, zero: b.Int(0), one: b.Int(1), whole: b.Fraction(1)}
	l.declare()
	return b.Compile(l.start, func() {
		l.readCommand()
		l.keepRhythm()
		l.moveFeet()
	})
}

func (l *law) declare() {
	l.scale = halfRange / l.offsetRange()
	directions := []string{"across", "outward"}[:l.Robot.Body.Joints-1]
	for axis, name := range axisNames {
		l.command[axis] = l.Variable("command_" + name)
		l.drive[axis] = l.Variable("drive_" + name)
		for direction, along := range directions {
			l.stroke[axis] = append(l.stroke[axis], l.byLeg(name+"_"+along, func(leg int) float64 {
				o := l.strokes[axis][leg]
				return [...]float64{o.across, o.outward}[direction] * l.scale
			}))
		}
	}
	for _, along := range directions {
		l.foot = append(l.foot, l.LegVariable(along))
		l.aim = append(l.aim, l.LegVariable("aim_"+along))
	}
	l.walks = l.byMode("walks", func(mode int) float64 {
		if l.Walks(mode) {
			return 1
		}
		return 0
	})
	for joint := range robot.Joint(l.Robot.Body.Joints) {
		l.width = append(l.width, l.LegVariable(joint.String()+"_width"))
	}
	l.wanted = l.Variable("wanted")
	l.moving = l.Variable("moving")
	l.alarmed = l.Variable("alarmed")
	l.mode = l.Variable("mode")
	l.nextMode = l.Variable("next_mode")
	l.phase = l.Variable("phase")
	l.advance = l.Variable("advance")
	l.resting = l.Variable("resting")
	l.lifted = l.LegVariable("lifted")
	l.next = l.LegVariable("next")
	l.progress = l.LegVariable("progress")
	l.gained = l.LegVariable("gained")
	l.displaced = l.LegVariable("displaced")
	l.unsettled = l.Variable("unsettled")
	l.gain = l.Variable("gain")
	l.cell = l.Variable("cell")
	l.row = l.Variable("row")
	l.fraction = l.Variable("fraction")
	l.upright = l.Variable("upright")
}

var axisNames = [axes]string{"forward", "sideways", "turn"}

// usedAxes leaves out sideways for legs with two joints.
func (l *law) usedAxes() []int {
	if l.Robot.Body.Joints == 2 {
		return []int{forward, turn}
	}
	return []int{forward, sideways, turn}
}

func tabulate(count int, value func(int) float64) []int {
	values := make([]int, count)
	for i := range values {
		values[i] = int(math.Round(value(i)))
	}
	return values
}

func (l *law) byLeg(name string, value func(leg int) float64) expr {
	return l.LegConstant(name, tabulate(len(l.Robot.Legs), value))
}

func (l *law) byMode(name string, value func(mode int) float64) microcode.Table {
	return l.Table(name, tabulate(len(l.Gaits), value))
}

func (l *law) not(flag expr) expr  { return l.one.Minus(flag) }
func (l *law) abs(value expr) expr { return l.zero.Minus(value).Max(value) }

// approach moves a variable toward a target, by at most so much.
func (l *law) approach(variable, target, most expr) {
	l.Set(variable, variable.Plus(target.Minus(variable).Clamp(l.zero.Minus(most), most)))
}

// readCommand scales the command so that its axes come to at most one stride between them.
func (l *law) readCommand() {
	l.Remark("---- The command ----")
	asked := l.Variable("asked")
	l.Set(asked, microcode.In(ModeInput, "the mode input"))
	l.If(l.Int(len(l.Gaits)).Minus(asked), func() { l.Set(l.wanted, asked) })
	if l.Robot.Caution != nil {
		l.Set(l.alarmed, l.alarmed.Max(microcode.In(CautiousInput, "the cautious input")))
	}
	// Three axes come to under 4, so a quarter of their sum is a fraction.
	quarter := l.Variable("quarter")
	l.Set(quarter, l.zero)
	for _, axis := range l.usedAxes() {
		given := microcode.In(ForwardInput+axis, "the "+axisNames[axis]+" input")
		l.Set(l.command[axis], given.Times(l.Fraction(float64(microcode.One)/(Full<<AxisShift))))
		l.Set(quarter, quarter.Plus(l.abs(l.command[axis]).Times(l.Fraction(0.25))))
	}
	l.Set(l.moving, quarter.Min(l.walks.At(l.wanted, 0)))
	share := l.Variable("share")
	l.Set(share, l.zero)
	l.If(l.moving, func() {
		l.Set(share, l.curve("reciprocal", quarter, func(x float64) float64 { return microcode.One / max(4*x, 1) }))
	})
	for _, axis := range l.usedAxes() {
		scaled := l.command[axis].Times(share)
		if axis == sideways {
			scaled = scaled.Times(l.Fraction(l.sideways))
		}
		l.Set(l.command[axis], scaled)
	}
}

// directed returns an axis of the command as a mode takes it, given each mode's direction.
func (l *law) directed(axis int, direction microcode.Table) expr {
	if axis == forward {
		return l.command[axis].Times(direction.At(l.mode, 0))
	}
	return l.command[axis]
}

// keepRhythm advances the phase, and the body's speed toward the command.
func (l *law) keepRhythm() {
	l.Remark("---- The rhythm ----")
	direction := l.byMode("direction", func(mode int) float64 {
		if l.Robot.Backward[mode] {
			return -microcode.One
		}
		return microcode.One
	})
	modeRows := l.byMode("pace_row", func(mode int) float64 { return float64(mode * len(Paces)) })
	paces := l.Table("pace", tabulate(len(l.Gaits)*len(Paces), func(i int) float64 {
		return microcode.One * robot.FrameTime / l.StepTime(i/len(Paces), i%len(Paces))
	}))
	speed := microcode.In(SpeedInput, "the speed input").Min(l.Int(len(Paces) - 1))
	l.Set(l.advance, paces.At(modeRows.At(l.mode, 0).Plus(speed), 0))
	l.Set(l.phase, l.phase.Plus(l.advance))
	l.If(l.resting, func() { l.Set(l.phase, l.whole) })
	l.If(l.phase.Minus(l.Int(microcode.One-1)), func() {
		l.Set(l.phase, l.phase.Minus(l.whole))
		l.beginStep(direction)
	})
	strides := l.byMode("strides_in_a_step", func(mode int) float64 {
		if !l.Walks(mode) {
			return 0
		}
		return microcode.One / float64(l.rhythms[mode].longestStance)
	})
	for _, axis := range l.usedAxes() {
		l.approach(l.drive[axis], l.directed(axis, direction).Times(strides.At(l.mode, 0)), l.Fraction(acceleration))
	}
}

// acceleration is the most that the drive changes in a frame. The fastest gait then starts or stops in 0.16 s.
const acceleration = 0.125

// beginStep takes the network a step on, and starts or ends each leg's swing. Once the robot is told to stop, only
// legs that are not at their centres follow the network, and a posture waits until there are none.
func (l *law) beginStep(direction microcode.Table) {
	l.Set(l.mode, l.nextMode)
	l.If(l.walks.At(l.wanted, 0).Max(l.not(l.unsettled)), func() { l.Set(l.nextMode, l.wanted) })
	if c := l.Robot.Caution; c != nil {
		l.If(l.alarmed.Min(l.moving), func() { l.Set(l.nextMode, l.Int(c.Mode)) })
		l.Set(l.alarmed, l.zero)
	}
	l.Step(l.nextMode)
	following := l.Variable("following") // the network, whether or not a foot is displaced
	l.Set(following, l.moving.Max(l.not(l.walks.At(l.nextMode, 0))))
	// A step may be cut short only if it was not part of a walk, and lifts nothing.
	nextWalked := l.Variable("next_walked")
	l.Set(l.resting, l.not(nextWalked))
	l.Set(nextWalked, l.moving)
	l.turnShifts()
	share := l.byMode("share_of_a_swing", func(mode int) float64 {
		return microcode.One / float64(max(l.rhythms[mode].longestSwing, 2))
	})
	var half [axes]expr // of a stride
	for _, axis := range l.usedAxes() {
		half[axis] = l.Variable("half_" + axisNames[axis])
		l.Set(half[axis], l.directed(axis, direction).Times(l.Fraction(0.5)))
	}
	l.EachLeg(func() {
		l.Set(l.progress, l.progress.Plus(l.gained))
		l.If(l.progress.Minus(l.Int(microcode.One-1)), func() { l.Set(l.progress, l.zero) })
		l.If(l.not(l.progress), func() { // a swing keeps its aim, as a new one might be too far for the time that is left
			for direction, aim := range l.aim {
				l.Set(aim, l.along(direction, half))
			}
		})
		l.Set(l.lifted, l.next)
		l.Set(l.next, microcode.In(LiftedInput, "the network's output").Min(following.Max(l.displaced)))
		l.Set(l.gained, l.zero)
		l.If(l.lifted, func() {
			l.Set(l.resting, l.zero)
			l.Set(l.gained, l.whole.Minus(l.progress))
			l.If(l.next, func() { // it keeps enough of its swing back for a last step
				part := share.At(l.mode, 0)
				l.Set(l.gained, l.gained.Minus(part).Clamp(l.zero, part))
			})
		})
		l.addShift()
	})
	if l.Sways() { // the body must have time to shift, before a lift and after it
		for _, next := range l.shifts[2] {
			l.Set(next, next.Clamp(l.Fraction(-mostShift/4), l.Fraction(mostShift/4)).ShiftLeft(2))
		}
		for _, shift := range l.shifts {
			l.If(l.abs(shift[0]).Max(l.abs(shift[1])), func() { l.Set(l.resting, l.zero) })
		}
	}
}

// turnShifts moves the body's shifts on by a step.
func (l *law) turnShifts() {
	if !l.Sways() {
		return
	}
	for axis, name := range axisNames[:2] {
		for step, when := range []string{"last", "this", "next"} {
			l.shifts[step][axis] = l.Variable(when + "_shift_" + name)
		}
		l.Set(l.shifts[0][axis], l.shifts[1][axis])
		l.Set(l.shifts[1][axis], l.shifts[2][axis])
		l.Set(l.shifts[2][axis], l.zero)
	}
}

// addShift adds a leg's part of the next step's shift, at a quarter of its size so that the sum fits a word.
func (l *law) addShift() {
	if !l.Sways() {
		return
	}
	l.If(l.next, func() {
		for axis, name := range axisNames[:2] {
			away := l.byLeg("quarter_away_"+name, func(leg int) float64 {
				return microcode.One / 4 * [...]float64{l.sway[leg].X, l.sway[leg].Y}[axis]
			})
			l.Set(l.shifts[2][axis], l.shifts[2][axis].Plus(away))
		}
	})
}

// StepTime returns the seconds in a step of a mode, at a speed.
func (p *Plan) StepTime(mode, speed int) float64 {
	return max(p.StepTimes[mode]/Paces[speed], p.Fastest[mode])
}
