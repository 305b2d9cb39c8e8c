package report

import (
	"slices"

	"example.com/ashinami/walk"
)

// AddWalk adds a section that shows a robot walking, as the second one. It has a panel that runs the controller, and a
// figure of the robot's track.
func (r *Report) AddWalk(c *walk.Controller) {
	s := &Section{Title: "Walking"}
	r.Sections = slices.Insert(r.Sections, min(1, len(r.Sections)), s)
	if !c.Robot.Placed {
		s.Points = []string{"The robot is not drawn, because nothing says where its legs are. " +
			"Give it a body, or name the legs by side and row, as R1 and L1."}
		return
	}
	s.Points = []string{"The controller's pulses move the feet, and the grounded feet move the body. " +
		"This is kinematics alone: the servos never lag, and the robot cannot tip."}
	if !c.Robot.Measured {
		s.Points = append(s.Points, "The spec gives no body, so the one drawn is a typical one, and distances are only a guide.")
	}
	s.walk = newWalkPanel(c)
	s.draw(trackFigure(c))
}

// firstGait returns the first mode that walks and has a key. Without one, it returns 0 and false.
func firstGait(p *walk.Plan) (mode int, found bool) {
	if mode := p.FirstGait(); p.Walks(mode) && mode < p.KeyedModes() {
		return mode, true
	}
	return 0, false
}
