package report

import (
	"slices"

	"example.com/ashinami/walk"
)

// AddWalk adds a section that shows a robot walking, as the second one.
func (r *Report) AddWalk(c *walk.Controller) {
	s := &Section{Title: "Walking"}
	if !c.Robot.Measured {
		s.Points = append(s.Points, "The spec gives no body, so the one drawn is a typical one, and the distances are only a guide.")
	}
	r.Sections = slices.Insert(r.Sections, min(1, len(r.Sections)), s)
}
