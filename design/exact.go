package design

import (
	"cmp"
	"context"
	"slices"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// demand is how much a search asks of a mode. Each includes those before it.
type demand int

const (
	stores   demand = iota // its gait is a cycle
	safe                   // no step turns on a forbidden set
	switches               // it takes over from every other gait in time
	attracts               // every state ends on its gait
	recovers               // and does so in time
)

// exact is a complete search for some of a problem's modes. The solver proposes rules, the analyser looks for a state
// that they fail on, and that state's future becomes a new constraint. Few of the 2^N states are ever needed.
type exact struct {
	*sat.Solver
	*problem
	demand demand
	modes  []unknownMode
	others [][]state               // for each mode, the other gaits' states
	within map[[2]int]logic.Signal // by mode and bound: assumed to ask for that recovery
}

func newExact(p *problem, demand demand, gaits []int) *exact {
	e := &exact{Solver: sat.New(), problem: p, demand: demand, within: map[[2]int]logic.Signal{}}
	orbits := make([][]state, len(p.cycles))
	for g, cycle := range p.cycles {
		for t, outputs := range logic.Constants(cycle...) {
			hidden := make(state, p.Hidden) // a hidden neuron works as well inverted, so it may as well start off
			if g+t > 0 {
				hidden = e.Unknowns(p.Hidden)
			}
			orbits[g] = append(orbits[g], append(outputs, hidden...))
		}
	}
	for _, g := range gaits {
		m := unknownMode{orbit: orbits[g]}
		for range p.neurons() {
			m.rules = append(m.rules, newUnknownRule(e.Solver, p))
		}
		for t, x := range m.orbit {
			e.Require(e.Differ(m.after(e.Solver, x, 1), m.orbit[(t+1)%len(m.orbit)]).Not())
		}
		e.modes = append(e.modes, m)
		if demand >= switches {
			e.others = append(e.others, slices.Concat(slices.Delete(slices.Clone(orbits), g, g+1)...))
		}
	}
	return e
}

// solve returns modes that meet the demand and the bounds on their recoveries, or errImpossible.
func (e *exact) solve(ctx context.Context, budget *sat.Budget, bounds []int, assumed ...logic.Signal) ([]network.Mode, error) {
	for i, bound := range bounds {
		key := [2]int{i, bound}
		if _, known := e.within[key]; !known {
			e.within[key] = e.Unknown()
		}
		assumed = append(assumed, e.within[key])
	}
	for {
		if met, err := e.Solve(ctx, budget, assumed...); !met {
			return nil, cmp.Or(err, errImpossible)
		}
		modes := make([]network.Mode, len(e.modes))
		for i, m := range e.modes {
			for _, x := range m.orbit {
				modes[i].Orbit = append(modes[i].Orbit, e.state(x))
			}
			for _, rule := range m.rules {
				modes[i].Rules = append(modes[i].Rules, rule.value(e.Solver).rule(e.Neuron))
			}
		}
		sound := true
		for i, mode := range modes {
			*budget -= 3000 + proofCost(e.neurons(), e.neurons()*e.problem.Inputs*max(bounds[i], 8)/3)
			refuted, err := e.refute(ctx, i, mode, bounds[i])
			if err != nil {
				return nil, err
			}
			sound = sound && !refuted
		}
		if sound {
			return modes, nil
		}
	}
}

// state returns a state's value in the last solution.
func (e *exact) state(x state) network.State {
	return network.NewState(len(x), func(i int) bool { return e.Value(x[i]) })
}

// refute adds constraints against the proposal for mode i, and reports whether it found any.
func (e *exact) refute(ctx context.Context, i int, mode network.Mode, bound int) (bool, error) {
	m, refuted := e.modes[i], false
	if e.demand >= switches {
		late := 0
		for _, x := range e.others[i] {
			if late < 8 && !e.takesOver(mode, e.state(x)) {
				e.Require(m.reaches(e.Solver, x, e.switching))
				refuted, late = true, late+1
			}
		}
	}
	if e.demand >= safe {
		unsafe, err := orbit.Coactivation(ctx, mode, e.forbidden)
		if unsafe != "" {
			e.Require(e.AnySet(m.after(e.Solver, logic.Constants(unsafe)[0], 1), e.forbidden).Not())
		}
		if refuted = refuted || unsafe != ""; err != nil {
			return false, err
		}
	}
	switch {
	case refuted || e.demand < attracts:
		return refuted, nil
	case bound != unbounded:
		stray, err := orbit.Counterexample(ctx, mode, bound)
		if stray != "" {
			e.Require(e.within[[2]int{i, bound}].Not(), m.reaches(e.Solver, logic.Constants(stray)[0], bound))
		}
		return stray != "", err
	}
	others, err := rivals(ctx, mode)
	for _, rival := range others {
		cycle := logic.Constants(rival.States...)
		escapes := []logic.Signal{e.Among(cycle[0], m.orbit)}
		for t, x := range cycle {
			escapes = append(escapes, e.Differ(m.after(e.Solver, x, 1), cycle[(t+1)%len(cycle)]))
		}
		e.Require(escapes...)
	}
	return len(others) > 0, err
}

// rivals returns a few of a mode's orbits other than its gait.
func rivals(ctx context.Context, mode network.Mode) ([]orbit.Attractor, error) {
	net := &network.Network{Neurons: make([]string, len(mode.Rules)), Modes: []network.Mode{mode}}
	modes, err := orbit.Analyze(ctx, net, orbit.Options{Undisturbed: true})
	if err != nil {
		return nil, err
	}
	return modes[0].Attractors[1:min(len(modes[0].Attractors), 5)], nil
}
