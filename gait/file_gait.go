package gait

import (
	"fmt"
	"slices"

	"example.com/ashinami/internal/document"
	"example.com/ashinami/network"
)

// parseGait reads a list of steps, the name of a library gait, or a map. With no value, the key names a library gait.
func (b body) parseGait(entry document.Entry) Gait {
	g := Gait{Name: entry.Name}
	value := entry.Value
	if value.IsList() {
		g.Steps = b.parseSteps(value)
		return g
	}
	standard, options := entry.Key, value
	if !value.IsMap() && value.Present() {
		standard, options = value, value.Absent()
	}
	fields := options.Fields("steps", "library", "delays", "phases", "duty", "period", "wavelength", "direction")
	var given []document.Node
	for _, key := range []string{"steps", "library", "delays", "phases"} {
		if node := fields.Optional(key); node.Present() {
			given = append(given, node)
		}
	}
	if len(given) > 1 {
		given[1].Failf("a gait has steps, delays or a library name, and only one of those; remove the others")
	}
	switch steps := fields.Optional("steps"); {
	case steps.Present():
		fields.Refuse("a gait that is given as steps", "duty", "period", "wavelength")
		g.Steps = b.parseSteps(steps)
	case len(given) == 0 || fields.Optional("library").Present():
		if len(given) > 0 {
			standard = given[0]
		}
		b.applyTiming(&g, b.parseStandard(standard, fields), fields)
	default:
		fields.Refuse("a gait that is given as delays", "wavelength")
		fields.Required("duty")
		var timing Timing
		for _, delay := range b.byLeg(given[0]) {
			timing.Delays = append(timing.Delays, delay.Float(-1, 1))
		}
		b.applyTiming(&g, timing, fields)
	}
	if direction := fields.Optional("direction"); direction.Present() {
		backward := direction.Choice("direction", []string{"forward", "backward"}) == 1
		if backward && g.Steps != nil {
			g.Steps = Backward(g.Steps)
			g.Backward = true
		}
	}
	return g
}

func (b body) parseSteps(list document.Node) []network.State {
	steps := document.Steps[network.State](list.Items("a step"), len(b.outputs()))
	list.Count(len(steps), MaxSteps)
	return steps
}

func (b body) parseStandard(name document.Node, fields document.Fields) Timing {
	var names []string
	for _, s := range Library {
		names = append(names, s.Name)
	}
	standard := Library[name.Choice("library gait", names)]
	wavelength := 0
	if standard.Name != Metachronal {
		fields.Refuse("the gait "+standard.Name, "wavelength")
	} else if given := fields.Optional("wavelength"); given.Present() {
		wavelength = given.Int(2, MaxOutputs)
	}
	legs, err := Places(b.legs)
	if err != nil && standard.Name == "stand" { // it does not matter where the legs are
		legs, err = make([]Leg, len(b.legs)), nil
	}
	name.Check(err)
	timing, err := standard.Timing(legs, wavelength)
	name.Check(err)
	return timing
}

// applyTiming gives the gait its steps, with any duty and period that the fields state.
func (b body) applyTiming(g *Gait, timing Timing, fields document.Fields) {
	duty := fields.Optional("duty")
	if duty.Present() {
		duties := slices.Repeat([]document.Node{duty}, len(b.legs))
		if duty.IsList() || duty.IsMap() {
			duties = b.byLeg(duty)
		}
		timing.Duties = nil
		for _, each := range duties {
			timing.Duties = append(timing.Duties, each.Float(0, 1))
		}
	}
	if duty.Err() != nil {
		return
	}
	period := timing.Period()
	if given := fields.Optional("period"); given.Present() {
		period = given.Int(2, MaxSteps/2)
	}
	steps, rounding := timing.Steps(period)
	g.Steps = steps
	if rounding > floatTolerance {
		g.Rounding = fmt.Sprintf("its phases and duty were rounded to %d steps, by up to %.2g of a cycle",
			period, rounding)
	}
	if b.jointed {
		g.Steps = LiftAndSwing(steps)
	}
}
