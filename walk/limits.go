package walk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/ashinami/robot"
)

// checkReach refuses a body whose legs cannot follow their paths, and says what would work.
func (p *Plan) checkReach() error {
	b := p.Robot.Body
	err := p.outOfReach()
	if err == nil {
		return nil
	}
	const least = 1 // millimetre
	if err := p.with(least, 0).outOfReach(); err != nil {
		return fmt.Errorf("the robot cannot stand at a height of %v mm, as %w; change height, or the servo's limits", b.Height, err)
	}
	if err := p.with(least, b.Lift).outOfReach(); err != nil {
		walking := func(lift float64) *Plan { return p.with(b.Stride, lift) }
		onTheSpot := func(lift float64) *Plan { return p.with(least, lift) }
		lift := longestThatWorks(b.Lift, walking, onTheSpot)
		return fmt.Errorf("a lift of %v mm is too high, as %w; use at most %.0f", b.Lift, err, lift)
	}
	withStride := func(stride float64) *Plan { return p.with(stride, b.Lift) }
	stride := longestThatWorks(b.Stride, withStride, withStride)
	return fmt.Errorf("a stride of %v mm is too long, as %w; use at most %.0f", b.Stride, err, stride)
}

// longestThatWorks returns the most whole millimetres at which a plan is in reach and the servos can follow its pace.
// If something else rules them all out, it gives the most at which a plainer plan is in reach.
func longestThatWorks(most float64, plan, plainer func(float64) *Plan) float64 {
	works := largest(most, func(length float64) bool {
		p := plan(length)
		return p.outOfReach() == nil && p.choosePaces() == nil
	})
	if works < 1 {
		works = largest(most, func(length float64) bool { return plainer(length).outOfReach() == nil })
	}
	return math.Floor(works)
}

// with returns the plan for another stride and lift.
func (p *Plan) with(stride, lift float64) *Plan {
	changed := *p.Robot
	changed.Body.Stride, changed.Body.Lift = stride, lift
	other := &Plan{Robot: &changed, Gaits: p.Gaits, rhythms: p.rhythms}
	other.layOut()
	return other
}

// outOfReach returns an error if a foot cannot follow its path, straight ahead or in a turn.
func (p *Plan) outOfReach() error {
	if !p.Robot.Measured {
		return nil
	}
	return cmp.Or(p.unreached(forward, 1), p.unreached(turn, 1))
}

// largest finds the greatest value up to most that passes a test, by bisection.
func largest(most float64, passes func(float64) bool) float64 {
	if passes(most) {
		return most
	}
	good, bad := 0.0, most
	for range 14 {
		if middle := (good + bad) / 2; passes(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

// unreached returns an error for the first place that a foot cannot be, in any gait under a command along one axis.
func (p *Plan) unreached(axis int, command float64) error {
	for _, g := range p.distinctRhythms() {
		for leg := range p.Robot.Legs {
			for _, shift := range p.swayOffsets(leg) {
				for i := range pathPoints + 1 {
					ahead, clearance := p.swingAt(g, float64(i)/pathPoints)
					at := p.strokes[axis][leg].times(command * ahead).plus(shift)
					inSwing, inStance := p.checkPlace(leg, at, clearance), p.checkPlace(leg, at, 0)
					if err := cmp.Or(inSwing, inStance); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// checkPlace returns an error if a leg cannot put its foot at a place, within the limits of its servos.
func (p *Plan) checkPlace(leg int, at offset, clearance float64) error {
	r := p.Robot
	a, reached := p.angles(at, clearance)
	if !reached {
		return fmt.Errorf("leg %s cannot reach that far", r.Legs[leg].Name)
	}
	for joint := range robot.Joint(r.Body.Joints) {
		s := r.Servo(leg, joint)
		if width := math.Round(s.Width(a[joint])); width < float64(s.Min) || width > float64(s.Max) {
			return fmt.Errorf("servo %s would pass its limits of %d to %d", s.Name, s.Min, s.Max)
		}
	}
	return nil
}

// distinctRhythms lists those of the gaits that walk or, if none does, one that serves to check a posture.
func (p *Plan) distinctRhythms() (distinct []rhythm) {
	for _, r := range p.rhythms {
		if r.walks() && !slices.Contains(distinct, r) {
			distinct = append(distinct, r)
		}
	}
	if distinct == nil {
		return []rhythm{{1, 1, 1}}
	}
	return distinct
}

// swayOffsets lists where the shifts of the body put a foot that is otherwise at rest.
func (p *Plan) swayOffsets(leg int) []offset {
	offsets := []offset{{}}
	for _, shift := range p.sway {
		offsets = append(offsets, p.strokes[forward][leg].times(-shift.X).plus(p.strokes[sideways][leg].times(-shift.Y)))
	}
	return offsets
}

// Paces has the rate of stepping at each speed, as a multiple of the usual one. No gait goes above what its servos
// can follow.
var Paces = []float64{0.5, 0.75, 1, 1.25, 1.5}

// UsualSpeed is the place of 1 in Paces.
const UsualSpeed = 2

// Limits on the seconds in a step. A swing needs a few frames, and the phase must advance measurably in one.
const (
	shortestStep = 4 * robot.FrameTime
	longestStep  = 10
)

// choosePaces finds how far the robot can step sideways, and then refuses a pace that is too fast. The gaits that have
// none share the slowest that any needs, with room for the highest speed.
func (p *Plan) choosePaces() error {
	const round = 0.05 // seconds
	const tolerance = 1e-6
	usual := robot.PlainStepTime
	if p.Robot.Body.Joints == 3 {
		p.sideways = largest(1, func(share float64) bool { return p.unreached(sideways, share) == nil })
	}
	for m, r := range p.rhythms {
		fastest, servo := p.fastest(r)
		p.Fastest = append(p.Fastest, fastest)
		usual = max(usual, math.Ceil(fastest*slices.Max(Paces)/round-tolerance)*round)
		given := p.Robot.StepTimes[m]
		switch {
		case given > longestStep || given == 0 && fastest > longestStep:
			return fmt.Errorf("with servos, a step takes at most %d s; lower step_time, or raise slew", longestStep)
		case given == 0 || given >= fastest-tolerance:
		case servo == nil:
			return fmt.Errorf("a step of %v s is too short for servos, which get a pulse every %v s; set step_time to %v or more", given, robot.FrameTime, shortestStep)
		default:
			return fmt.Errorf("in gait %s, a step of %v s would move servo %s at %.0f microseconds a second, and its slew is %d; set step_time to %.2f or more",
				p.Gaits[m].Name, given, servo.Name, float64(servo.Slew)*fastest/given, servo.Slew, math.Ceil(100*fastest-tolerance)/100)
		}
	}
	for _, given := range p.Robot.StepTimes {
		if given == 0 {
			given = min(math.Round(usual*100)/100, longestStep)
		}
		p.StepTimes = append(p.StepTimes, given)
	}
	return nil
}

// fastest returns the least seconds for a step in which every servo keeps up with a swing, and the one that sets it.
func (p *Plan) fastest(g rhythm) (seconds float64, slowest *robot.Servo) {
	seconds = shortestStep
	if !g.walks() {
		return seconds, nil
	}
	r := p.Robot
	scale := p.strokeForTravel()
	// follow takes a leg along a path that lasts so many steps.
	follow := func(leg int, steps float64, path func(share float64) (at offset, clearance float64)) {
		var previous [3]float64
		for i := range pathPoints + 1 {
			at, clearance := path(float64(i) / pathPoints)
			a, _ := p.angles(at, clearance)
			for joint := range robot.Joint(r.Body.Joints) {
				s := r.Servo(leg, joint)
				width := s.Width(a[joint])
				if !r.Measured {
					width = unmeasuredWidth(s, at.across/scale, clearance)
				}
				needed := math.Abs(width-previous[joint]) / float64(s.Slew) / (steps / pathPoints)
				if i > 0 && needed > seconds {
					seconds, slowest = needed, s
				}
				previous[joint] = width
			}
		}
	}
	for leg := range r.Legs {
		for axis, command := range [axes]float64{forward: 1, sideways: p.sideways, turn: 1} {
			follow(leg, float64(g.shortestSwing)*p.airShare(), func(flight float64) (offset, float64) {
				ahead, clearance := p.swingAt(g, flight)
				return p.strokes[axis][leg].times(command * ahead), clearance
			})
		}
		for _, shift := range p.swayOffsets(leg)[1:] { // the body may go from any shift to its opposite
			follow(leg, 1-p.airShare(), func(share float64) (offset, float64) { return shift.times(2*travelled(share) - 1), 0 })
		}
	}
	return seconds, slowest
}

// strokeForTravel is the offset at which a swing servo is at the end of its travel, on a body that was not measured.
func (p *Plan) strokeForTravel() float64 {
	return (p.excursion() + p.swayReach()) * p.Robot.Body.Stride
}

// unmeasuredWidth returns a servo's width for a place from -1 to 1 in its stroke, and a clearance.
func unmeasuredWidth(s *robot.Servo, place, clearance float64) float64 {
	low, high := ends(s)
	switch {
	case s.Joint == robot.Lift:
		return float64(low) + clearance*float64(high-low)
	case place > 0:
		return float64(s.Centre) + place*float64(high-s.Centre)
	}
	return float64(s.Centre) + place*float64(s.Centre-low)
}
