package report

import (
	"strings"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// live is what the page's script needs to run a network.
type live struct {
	Neurons []string
	Reset   network.State
	Modes   []liveMode
	Legs    []liveLeg
}

type liveMode struct {
	Name  string
	Rules []network.Formula
	Orbit []network.State
}

type liveLeg struct {
	gait.Leg
	Lift, Swing int // its neurons
}

// newLive returns nil for a network that is too large for a page.
func newLive(net *network.Network, modes []orbit.Mode) *live {
	if len(net.Neurons) > 128 {
		return nil
	}
	l, size := &live{Neurons: net.Neurons, Reset: net.Reset()}, 0
	if len(net.Modes[0].Orbit) > 0 { // a network that declares no gait, such as one of genes, has no legs
		l.Legs = legsOf(net.Outputs())
	}
	for m, mode := range net.Modes {
		shown := liveMode{Name: mode.Name, Orbit: []network.State{}}
		if len(modes[m].Attractors) > 0 {
			shown.Orbit = cycle(mode, modes[m].Gait())
			if len(shown.Orbit) < modes[m].Gait().Period {
				return nil
			}
		}
		for _, rule := range mode.Rules {
			formula := rule.Formula()
			terms := formula.Size()
			if terms > 1000 {
				return nil
			}
			shown.Rules = append(shown.Rules, formula)
			size += terms
		}
		l.Modes = append(l.Modes, shown)
		size += len(shown.Orbit) * len(net.Neurons) / 20
	}
	if size > 10_000 {
		return nil
	}
	return l
}

// legsOf places the outputs by their names if it can, and otherwise half on each side.
func legsOf(outputs []string) (legs []liveLeg) {
	var names []string
	for i, name := range outputs {
		if last := len(legs) - 1; last >= 0 && name == names[last]+"_swing" {
			legs[last].Swing = i
		} else {
			legs = append(legs, liveLeg{Lift: i, Swing: i})
			names = append(names, strings.TrimSuffix(name, "_lift"))
		}
	}
	places, err := gait.Places(names)
	for i := range legs {
		legs[i].Leg = (gait.Leg{Right: i%2 == 1, Row: i / 2})
		if err == nil {
			legs[i].Leg = places[i]
		}
	}
	return legs
}
