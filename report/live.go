package report

import (
	"strings"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// The most that a panel's network can have, which keeps a page small.
const (
	mostLiveNeurons = 128
	mostRuleTerms   = 1000
	mostTerms       = 10_000
)

// liveNetwork is what the page's scripts need to run a network.
type liveNetwork struct {
	Neurons []string
	Reset   network.State
	Modes   []liveMode

	terms int
}

type liveMode struct {
	Name  string
	Rules []any // as pack returns them
}

// newLiveNetwork returns nil for a network that is too large for a page.
func newLiveNetwork(net *network.Network) *liveNetwork {
	if len(net.Neurons) > mostLiveNeurons {
		return nil
	}
	l := &liveNetwork{Neurons: net.Neurons, Reset: net.Reset()}
	for _, mode := range net.Modes {
		shown := liveMode{Name: mode.Name}
		for _, rule := range mode.Rules {
			formula := rule.Formula()
			terms := formula.Size()
			l.terms += terms
			if terms > mostRuleTerms || l.terms > mostTerms {
				return nil
			}
			shown.Rules = append(shown.Rules, pack(formula))
		}
		l.Modes = append(l.Modes, shown)
	}
	return l
}

// pack returns a formula in a form that is short in JSON: a neuron's number, or a list of Op, N and the arguments.
func pack(f network.Formula) any {
	if f.Op == network.Neuron {
		return f.N
	}
	list := []any{f.Op, f.N}
	for _, arg := range f.Args {
		list = append(list, pack(arg))
	}
	return list
}

// live is the panel that steps a network. It draws either legs or lamps.
type live struct {
	Network *liveNetwork
	Orbits  [][]network.State // the first of each mode
	Legs    []liveLeg
	Lamps   []string // the outputs
}

type liveLeg struct {
	gait.Leg
	Name        string
	Lift, Swing int // its neurons
}

// newLive returns nil for a network that is too large for a page.
func newLive(net *network.Network, modes []orbit.Mode) *live {
	l := &live{Network: newLiveNetwork(net)}
	if l.Network == nil {
		return nil
	}
	if hasLegs(net) {
		l.Legs = legsOf(net.Outputs())
	} else {
		l.Lamps = net.Outputs()
	}
	const signsInATerm = 20
	size := l.Network.terms
	for m, mode := range net.Modes {
		states := []network.State{}
		if len(modes[m].Attractors) > 0 {
			states = cycle(mode, modes[m].Gait())
			if len(states) < modes[m].Gait().Period {
				return nil
			}
		}
		l.Orbits = append(l.Orbits, states)
		size += len(states) * len(net.Neurons) / signsInATerm
	}
	if size > mostTerms {
		return nil
	}
	return l
}

// legsOf returns nil unless the outputs' names place them on a body.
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
	if err != nil {
		return nil
	}
	for i := range legs {
		legs[i].Leg = places[i]
		legs[i].Name = names[i]
	}
	return legs
}

// hasLegs reports whether a network declares a gait, and its outputs' names place them on a body. Genes named
// R1 and L1 are not legs.
func hasLegs(net *network.Network) bool {
	return len(net.Modes[0].Orbit) > 0 && legsOf(net.Outputs()) != nil
}
