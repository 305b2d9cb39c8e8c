package walk

import (
	"math"
	"math/bits"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
)

// legSet has a bit for each leg.
type legSet uint64

func (s legSet) has(leg int) bool { return s>>leg&1 == 1 }

func (p *Plan) liftedIn(step network.State) (lifted legSet) {
	for i, leg := range p.Robot.Legs {
		if step.On(leg.Output) {
			lifted |= 1 << i
		}
	}
	return lifted
}

// mostShift bounds the sum of several legs' sways on each axis, in strides.
const mostShift = 0.8

// shift is how far a sway moves the body while some legs are lifted, in strides.
func (p *Plan) shift(sway []gait.Point, lifted legSet) (total gait.Point) {
	for leg, away := range sway {
		if lifted.has(leg) {
			total.X += away.X
			total.Y += away.Y
		}
	}
	return gait.Point{X: min(max(total.X, -mostShift), mostShift), Y: min(max(total.Y, -mostShift), mostShift)}
}

// toppling lists the least sets of legs that cannot be lifted, with the body shifted by so many strides. The margin
// is in strides too.
func (p *Plan) toppling(shift gait.Point, margin float64) (sets []legSet) {
	stride := p.Robot.Body.Stride
	for _, legs := range gait.Toppling(p.Robot.Stance(), gait.Point{X: shift.X * stride, Y: shift.Y * stride}, margin*stride) {
		var set legSet
		for _, leg := range legs {
			set |= 1 << leg
		}
		sets = append(sets, set)
	}
	return sets
}

func holdsAny(lifted legSet, sets []legSet) bool {
	return slices.ContainsFunc(sets, func(set legSet) bool { return lifted&set == set })
}

func (p *Plan) supported(sway []gait.Point, lifted legSet, margin float64) bool {
	return !holdsAny(lifted, p.toppling(p.shift(sway, lifted), margin))
}

// A body sways if some step leaves less than slimMargin, and a sway would mend that. Only a body of few legs has such
// steps, and every set of those can be tried.
const (
	slimMargin      = 0.1
	mostSwayingLegs = 6
)

// swayLengths are how far it shifts, in strides: the first that its legs can reach. The last is as far as a grounded
// foot moves in a steady gait, and the first is further than one moves after any change of command.
var swayLengths = []float64{mostShift, 0.65, 0.5}

func (p *Plan) chooseSway(length float64) []gait.Point {
	if len(p.Robot.Legs) > mostSwayingLegs {
		return nil
	}
	var sway []gait.Point
	for _, foot := range p.Robot.Stance() {
		if p.Robot.Body.Joints == 2 { // it can only shift forward and back
			foot.Y = 0
		}
		scale := -length / max(math.Hypot(foot.X, foot.Y), 1)
		sway = append(sway, gait.Point{X: scale * foot.X, Y: scale * foot.Y})
	}
	for _, g := range p.Gaits {
		for _, step := range g.Steps {
			lifted := p.liftedIn(step)
			grounded := len(p.Robot.Legs) - bits.OnesCount64(uint64(lifted))
			if grounded >= 3 && !p.supported(nil, lifted, slimMargin) && p.supported(sway, lifted, slimMargin) {
				return sway
			}
		}
	}
	return nil
}

// Toppling returns the sets of outputs that would leave the robot unsupported if they were on together, for a design
// to forbid. It takes the widest margin that every gait keeps, of a few up to the furthest that a foot moves, and
// gives that in millimetres. If some gait is not statically stable, there are no sets.
func (p *Plan) Toppling() (outputs [][]int, margin float64) {
	for _, margin := range []float64{p.excursion(), p.excursion() / 2, slimMargin, 0} {
		sets := p.unsafeSets(margin)
		if p.anyStep(func(lifted legSet) bool { return holdsAny(lifted, sets) }) {
			continue
		}
		for _, set := range sets {
			var some []int
			for i, leg := range p.Robot.Legs {
				if set.has(i) {
					some = append(some, leg.Output)
				}
			}
			outputs = append(outputs, some)
		}
		return outputs, margin * p.Robot.Body.Stride
	}
	return nil, 0
}

// unsafeSets is toppling for a body that may sway, when each set of legs has a shift of its own.
func (p *Plan) unsafeSets(margin float64) (sets []legSet) {
	if p.sway == nil {
		return p.toppling(gait.Point{}, margin)
	}
	for lifted := range legSet(1) << len(p.Robot.Legs) { // in this order, a set comes after those within it
		if !holdsAny(lifted, sets) && !p.supported(p.sway, lifted, margin) {
			sets = append(sets, lifted)
		}
	}
	return sets
}

func (p *Plan) anyStep(test func(lifted legSet) bool) bool {
	return slices.ContainsFunc(p.Gaits, func(g gait.Gait) bool {
		return slices.ContainsFunc(g.Steps, func(step network.State) bool { return test(p.liftedIn(step)) })
	})
}
