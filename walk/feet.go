package walk

import (
	"math"

	"example.com/ashinami/internal/microcode"
)

// An offset runs from -halfRange to halfRange, so that with halfRange added it is a fraction that indexes a table.
const halfRange = microcode.One / 2

// When a grounded foot is past the end of its stroke, the body slows, and over brakingZone it comes to rest. That
// happens only after a change of command or gait, until the foot's next swing.
const (
	strokeEnd   = 0.525 // in strides: a little past the half stride that a steady gait takes
	brakingBits = 10
	brakingZone = 1 << brakingBits
	// After braking, the body is back to its speed in four frames.
	recovery = 0.25
)

// centred is the offset within which a foot needs no step back to its centre. It is about 1% of a stride.
const centred = halfRange / 64

// longestStroke is a leg's, in millimetres, under any command.
func (p *Plan) longestStroke(leg int) (longest float64) {
	for axis := range axes {
		longest = max(longest, p.strokes[axis][leg].length())
	}
	return longest
}

// offsetRange is the furthest that a foot can be, in millimetres. It allows for the braking zone.
func (p *Plan) offsetRange() float64 {
	longest := p.Robot.Body.Stride
	for leg := range p.Robot.Legs {
		longest = max(longest, p.longestStroke(leg))
	}
	strides := p.excursion() + strokeEnd - 0.5 + p.swayReach()
	return strides * longest * halfRange / (halfRange - brakingZone)
}

// along returns how far a leg's foot goes in one of its directions, for some strides on each axis.
func (l *law) along(direction int, strides [axes]expr) (sum expr) {
	for _, axis := range l.usedAxes() {
		if strides[axis] == nil {
			continue
		}
		term := l.stroke[axis][direction].Times(strides[axis])
		if sum == nil {
			sum = term
		} else {
			sum = sum.Plus(term)
		}
	}
	return sum
}

// moveFeet carries every foot with the ground, and steers each one that is in the air toward its landing place.
func (l *law) moveFeet() {
	l.Remark("---- The feet ----")
	sway := l.swayNow()
	driven, room := l.Variable("driven"), l.Variable("room")
	l.Set(driven, l.zero)
	for _, axis := range l.usedAxes() {
		l.Set(driven, driven.Max(l.abs(l.drive[axis])))
	}
	l.Set(l.unsettled, driven.Min(l.one))
	l.Set(room, l.Int(brakingZone))
	var velocity []expr // of the body over the foot, in a step
	for _, name := range []string{"across", "outward"}[:len(l.foot)] {
		velocity = append(velocity, l.Variable("velocity_"+name))
	}
	clearance, moved := l.Variable("clearance"), l.Variable("moved")
	limit := l.byLeg("limit", func(leg int) float64 { return strokeEnd*l.longestStroke(leg)*l.scale + brakingZone })
	l.Set(moved, l.advance.Times(l.gain))
	l.EachLeg(func() {
		for direction, foot := range l.foot {
			l.Set(velocity[direction], l.along(direction, l.drive))
			l.Set(foot, foot.Minus(velocity[direction].Times(moved)))
		}
		l.Set(clearance, l.zero)
		l.If(l.lifted, func() { l.swing(velocity, clearance) })
		l.If(l.not(l.lifted), func() {
			for direction, foot := range l.foot {
				l.If(velocity[direction], func() { l.Set(room, room.Min(limit.Plus(foot))) })
				l.If(l.zero.Minus(velocity[direction]), func() { l.Set(room, room.Min(limit.Minus(foot))) })
			}
		})
		furthest := l.abs(l.foot[0])
		for _, foot := range l.foot[1:] {
			furthest = furthest.Max(l.abs(foot))
		}
		l.Set(l.displaced, furthest.Minus(l.Int(centred)).Clamp(l.zero, l.one))
		l.Set(l.unsettled, l.unsettled.Max(l.displaced))
		l.If(l.not(l.displaced.Max(driven).Max(l.lifted)), func() {
			for _, foot := range l.foot {
				l.Set(foot, l.zero)
			}
		})
		l.turnJoints(sway, clearance)
	})
	braked := room.Max(l.zero).ShiftLeft(microcode.FractionBits - brakingBits)
	l.Set(l.gain, braked.Min(l.gain.Plus(l.Fraction(recovery))))
}

// swing sets a lifted foot's clearance, and closes a part of the gap to where it should be when the leg's lifted steps
// end. That place moves with the ground, so the foot leaves and meets the ground at the ground's speed. As it is only
// ever steered, it follows any change of command or gait without a jump.
func (l *law) swing(velocity []expr, clearance expr) {
	progress, flight, part := l.Variable("progress_now"), l.Variable("flight"), l.Variable("part")
	l.Set(progress, l.progress.Plus(l.gained.Times(l.phase)))
	stretch := l.Fraction(1 / l.airShare())
	l.Set(flight, progress.Minus(l.Fraction((1-l.airShare())/2)).Times(stretch))
	l.Set(part, l.gained.Times(l.advance).Times(stretch))       // of the flight, in this frame
	l.If(flight.Min(l.whole.Plus(part).Minus(flight)), func() { // up to the frame in which it lands
		// The rate of closing is too large for a word, so it is scaled down by 32, and up again in two parts.
		rate := l.curve("closing", flight, func(x float64) float64 { return min(microcode.One*closing(x)/32, math.MaxInt16) })
		l.Set(part, rate.Times(part.ShiftLeft(1)).Min(l.Fraction(1.0/16)).ShiftLeft(4))
		l.If(l.whole.Minus(flight), func() {
			l.Set(clearance, l.curve("clearance_of", flight, func(x float64) float64 { return microcode.One * l.clearance(x) }))
		})
		l.If(flight.Minus(l.Int(microcode.One-1)), func() { l.Set(part, l.whole) })
		// An eighth of the steps that are left keeps that number within a word, for a swing of up to 15.
		steps := l.byMode("eighth_of_a_swing", func(mode int) float64 {
			return min(microcode.One*float64(l.rhythms[mode].longestSwing)/8, math.MaxInt16)
		})
		left := l.Variable("eighth_left")
		l.Set(left, l.whole.Minus(progress).Times(steps.At(l.mode, 0)).Times(l.gain))
		for direction, foot := range l.foot {
			drift := velocity[direction].Times(left).Clamp(l.Int(-mostDrift/8), l.Int(mostDrift/8)).ShiftLeft(3)
			gap := l.aim[direction].Minus(foot).Plus(drift)
			l.Set(foot, foot.Plus(gap.Times(part)).Clamp(l.Int(-halfRange), l.Int(halfRange)))
		}
	})
}

// mostDrift keeps a gap within a word, as an aim and an offset are each within halfRange.
const mostDrift = math.MaxInt16 - 2*halfRange

// swayNow returns how far the body has shifted, on each axis that it shifts along. It goes from one step's shift to
// the next while all feet are down.
func (l *law) swayNow() (sway [axes]expr) {
	if !l.Sways() {
		return sway
	}
	other, weight := l.Variable("other_shift"), l.Variable("weight")
	down := (1 - l.airShare()) / 2
	fromEdge := l.phase.Min(l.whole.Minus(l.phase)).ShiftLeft(1)
	l.Set(weight, l.curve("blend", fromEdge, func(x float64) float64 {
		return microcode.One * (1 - travelled(min(0.5+x/4/down, 1)))
	}))
	for axis, name := range axisNames[:2] {
		last, this, next := l.shifts[0][axis], l.shifts[1][axis], l.shifts[2][axis]
		l.Set(other, last)
		l.If(l.phase.Minus(l.Fraction(0.5)), func() { l.Set(other, next) })
		sway[axis] = l.Variable("sway_" + name)
		l.Set(sway[axis], this.Plus(other.Minus(this).Times(weight)))
	}
	return sway
}
