package walk

import (
	"fmt"
	"math"

	"example.com/ashinami/gait"
	"example.com/ashinami/robot"
)

// Plan is all that is worked out about a robot's walk before it starts: foot paths, any sway of the body, and paces.
type Plan struct {
	Robot *robot.Robot
	Gaits []gait.Gait
	// StepTimes has the seconds for a step of each gait at the usual speed, and Fastest the least that the servos can
	// follow.
	StepTimes, Fastest []float64

	rhythms []rhythm
	// strokes has, for each axis of a command and then each leg, how far the foot goes during a stance at full command.
	strokes [axes][]offset
	// sideways is the share of a full stride that the legs can take to the side.
	sideways float64
	// sway has, for each leg, how far the body moves away from it while it is lifted, in strides. It is nil for none.
	sway []gait.Point
}

// The axes of a command.
const (
	forward = iota
	sideways
	turn
	axes
)

// offset is from where a foot stands, in millimetres, along its leg's own axes.
type offset struct{ across, outward float64 }

func (o offset) times(factor float64) offset { return offset{o.across * factor, o.outward * factor} }
func (o offset) plus(p offset) offset        { return offset{o.across + p.across, o.outward + p.outward} }
func (o offset) length() float64             { return math.Hypot(o.across, o.outward) }

// NewPlan plans a robot's gaits. It refuses a stride that a leg cannot reach, and a pace that the servos cannot follow.
func NewPlan(r *robot.Robot, gaits []gait.Gait) (*Plan, error) {
	if !r.Walks() {
		return nil, fmt.Errorf("the robot has no servos; give its section a body, or servos")
	}
	p := &Plan{Robot: r, Gaits: gaits}
	for _, g := range gaits {
		p.rhythms = append(p.rhythms, newRhythm(r.Legs, g.Steps))
	}
	p.layOut()
	if err := p.checkReach(); err != nil {
		return nil, err
	}
	if err := p.choosePaces(); err != nil {
		return nil, err
	}
	return p, nil
}

// leastThrust bounds how much further a leg with two joints swings because it does not point straight to the side.
// One that points more than 45 degrees from there would slip more than it pushed.
const leastThrust = 0.7

// layOut works out the strokes and the sway.
func (p *Plan) layOut() {
	r := p.Robot
	var widestTurn float64
	for i, foot := range r.Stance() {
		outward, across := r.Legs[i].Axes()
		along := func(x, y float64) offset {
			o := offset{x*across.X + y*across.Y, x*outward.X + y*outward.Y}
			if r.Body.Joints == 2 {
				o.outward = 0
			}
			return o
		}
		ahead, aside := along(r.Body.Stride, 0), along(0, r.Body.Stride)
		if r.Body.Joints == 2 { // its foot goes on an arc, of which only a part is forward
			thrust := max(math.Abs(across.X), leastThrust)
			ahead, aside = ahead.times(1/(thrust*thrust)), offset{}
		}
		round := along(-foot.Y, foot.X)
		widestTurn = max(widestTurn, round.length())
		p.strokes[forward] = append(p.strokes[forward], ahead)
		p.strokes[sideways] = append(p.strokes[sideways], aside)
		p.strokes[turn] = append(p.strokes[turn], round)
	}
	for i, round := range p.strokes[turn] {
		p.strokes[turn][i] = round.times(r.Body.Stride / max(widestTurn, 1e-9))
	}
	for _, length := range swayLengths {
		p.sway = p.chooseSway(length)
		if p.sway == nil || r.Measured && p.outOfReach() == nil {
			break
		}
	}
}

// airShare is the part of its lifted steps for which a foot is off the ground. The rest leaves a moment with all feet
// down between steps, which is longer if the body has to shift its weight then.
func (p *Plan) airShare() float64 {
	if p.sway != nil {
		return 0.6
	}
	return 0.8
}

// Speed is the millimetres a second at which a gait goes forward, at the usual speed. It is 0 for a posture, and means
// little unless the body was measured.
func (p *Plan) Speed(mode int) float64 {
	if !p.Walks(mode) {
		return 0
	}
	speed := p.Robot.Body.Stride / (float64(p.rhythms[mode].longestStance) * p.StepTimes[mode])
	if p.Robot.Backward[mode] {
		return -speed
	}
	return speed
}

// Walks reports whether a mode is a gait, and not a posture such as standing.
func (p *Plan) Walks(mode int) bool { return p.rhythms[mode].walks() }

// Sways reports whether the body shifts its weight away from a leg before it is lifted.
func (p *Plan) Sways() bool { return p.sway != nil }
