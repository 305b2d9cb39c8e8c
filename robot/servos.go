package robot

import (
	"slices"

	"example.com/ashinami/internal/document"
)

// A hobby servo turns 180 degrees for 2,000 microseconds.
const (
	usualPerDegree = 11.1
	leastPerDegree = 1
	mostPerDegree  = 50
)

// The widths that any pulse is within, in microseconds.
const (
	MinWidth = 400
	MaxWidth = 2600
)

// servoKeys lists the settings of a servo.
var servoKeys = []string{"min", "centre", "center", "max", "trim", "direction", "us_per_degree", "slew"}

var directions = []string{"normal", "reversed"}

// scopes lists the keys whose settings apply to a servo, each overriding those before it.
func scopes(l Leg, joint Joint) []string {
	side := "right"
	if l.Left {
		side = "left"
	}
	return []string{joint.String(), side, side + "_" + joint.String(), l.Name, l.Name + "_" + joint.String()}
}

func (r *Robot) parseServos(node document.Node, perDegree float64) {
	var keys []string
	for leg, l := range r.Legs {
		for joint := range Joint(r.Body.Joints) {
			s := Servo{
				Name: l.Name + "_" + joint.String(), Leg: leg, Joint: joint,
				Min: 1200, Max: 1800, PerDegree: perDegree, Slew: 5000,
				Reversed: l.Left && joint == Swing, // a longer pulse turns every hip counter-clockwise
			}
			if r.Measured {
				s.Min, s.Centre, s.Max = 500, 1500, 2500
			}
			r.Servos = append(r.Servos, s)
			keys = append(keys, scopes(l, joint)...)
		}
	}
	slices.Sort(keys)
	keys = slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return slices.Contains(servoKeys, key) })
	fields := node.Fields(slices.Concat(servoKeys, keys)...)
	for i := range r.Servos {
		s := &r.Servos[i]
		place, trim := node, 0
		s.read(fields, &trim)
		for _, key := range scopes(r.Legs[s.Leg], s.Joint) {
			if own := fields.Optional(key); own.Present() && slices.Contains(keys, key) {
				place = own
				s.read(own.Fields(servoKeys...), &trim)
			}
		}
		if s.Centre == 0 {
			s.Centre = (s.Min + s.Max) / 2
		}
		s.Centre += trim
		if !r.Measured {
			s.Min += trim
			s.Max += trim
		}
		switch {
		case s.Min > s.Centre || s.Centre > s.Max:
			place.Failf("servo %s has min %d, centre %d and max %d; put them in rising order, and use direction: reversed to swap the ends", s.Name, s.Min, s.Centre, s.Max)
		case s.Min < MinWidth || s.Max > MaxWidth:
			place.Failf("with its trim, servo %s runs from %d to %d microseconds; keep it within %d to %d", s.Name, s.Min, s.Max, MinWidth, MaxWidth)
		}
	}
}

func (s *Servo) read(fields document.Fields, trim *int) {
	if fields.Optional("centre").Present() {
		fields.Refuse("a servo that has a centre", "center")
	}
	whole := func(key string, value *int, least, most int) {
		if node := fields.Optional(key); node.Present() {
			*value = node.Int(least, most)
		}
	}
	whole("min", &s.Min, MinWidth, MaxWidth)
	whole("centre", &s.Centre, MinWidth, MaxWidth)
	whole("center", &s.Centre, MinWidth, MaxWidth)
	whole("max", &s.Max, MinWidth, MaxWidth)
	whole("trim", trim, -500, 500)
	whole("slew", &s.Slew, 100, 1_000_000)
	if node := fields.Optional("direction"); node.Present() {
		s.Reversed = node.Choice("direction", directions) == 1
	}
	if node := fields.Optional("us_per_degree"); node.Present() {
		s.PerDegree = node.Float(leastPerDegree, mostPerDegree)
	}
}
