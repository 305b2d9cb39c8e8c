package walk

import (
	"math"

	"example.com/ashinami/robot"
)

// A foot's swing is a function of its flight, which runs from 0 as it leaves the ground to 1 as it lands.

// travelled is the share of its way over the ground that a foot has gone. It starts and ends at rest.
func travelled(flight float64) float64 { return flight * flight * (3 - 2*flight) }

// closing is the rate at which a foot covers what is left of that way.
func closing(flight float64) float64 {
	return 6 * flight / ((1 - flight) * (1 + 2*flight)) // the derivative of travelled, over 1 - travelled
}

// clearance is the share of its lift that a foot has. Without a body the lift is all of a servo's range, so it rises
// and falls at one speed, which asks the least of the servo.
func (p *Plan) clearance(flight float64) float64 {
	if p.Robot.Measured {
		return math.Sin(math.Pi * flight)
	}
	return 1 - math.Abs(2*flight-1)
}

// swingAt returns where a foot is in a steady gait: how far forward, in strides, and its clearance.
func (p *Plan) swingAt(r rhythm, flight float64) (ahead, clearance float64) {
	progress := 0.5 + (flight-0.5)*p.airShare() // through its lifted steps
	return -0.5 - r.swingRatio()*progress + (1+r.swingRatio())*travelled(flight), p.clearance(flight)
}

// pathPoints is how many places along a swing are looked at. Its speed changes little between them.
const pathPoints = 32

// excursion is the furthest that a foot goes from where it stands in any steady gait, in strides.
func (p *Plan) excursion() float64 {
	furthest := 0.5
	for _, r := range p.rhythms {
		for i := 0; i <= pathPoints && r.walks(); i++ {
			ahead, _ := p.swingAt(r, float64(i)/pathPoints)
			furthest = max(furthest, math.Abs(ahead))
		}
	}
	return furthest
}

// swayReach is the furthest that the body shifts in any step of the gaits, in strides.
func (p *Plan) swayReach() (furthest float64) {
	for _, g := range p.Gaits {
		for _, step := range g.Steps {
			shift := p.shift(p.sway, p.liftedIn(step))
			furthest = max(furthest, math.Hypot(shift.X, shift.Y))
		}
	}
	return furthest
}

// swingAngle returns the degrees that put a foot at an offset, and its distance from the hip then.
func (p *Plan) swingAngle(at offset) (degrees, radius float64) {
	b := p.Robot.Body
	if b.Joints == 2 {
		return math.Asin(min(max(at.across/b.Radius(), -1), 1)) * 180 / math.Pi, b.Radius()
	}
	out := b.Radius() + at.outward
	return math.Atan2(at.across, out) * 180 / math.Pi, math.Hypot(at.across, out)
}

// angles is the inverse kinematics of a leg of a measured body.
func (p *Plan) angles(at offset, clearance float64) (a robot.Angles, reached bool) {
	b := p.Robot.Body
	swing, radius := p.swingAngle(at)
	lift, knee, reached := b.Reach(radius, clearance*b.Lift-b.Height)
	return robot.Angles{robot.Lift: lift, robot.Swing: swing, robot.Knee: knee}, reached && math.Abs(swing) < 90
}

// ends returns the widths for the two ends of a servo's travel on a body that was not measured: back and forward, or
// down and up.
func ends(s *robot.Servo) (low, high int) {
	if s.Reversed {
		return s.Max, s.Min
	}
	return s.Min, s.Max
}
