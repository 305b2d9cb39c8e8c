package design

import (
	"context"

	"example.com/ashinami/gait"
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
)

// unbounded is the bound on recovery that allows any.
const unbounded = -1

// exact is a complete search for some of a spec's modes. The solver proposes rules, the analyser looks for a state
// that they fail on, and that state's future becomes a new constraint. Few of the 2^N states are ever needed.
type exact struct {
	*sat.Solver
	spec   *gait.Spec
	demand demand
	modes  []unknownMode
	within map[[2]int]logic.Signal // by mode and bound: assumed to ask for that recovery
}

func newExact(spec *gait.Spec, demand demand, gaits ...int) *exact {
	e := &exact{Solver: sat.New(), spec: spec, demand: demand, within: map[[2]int]logic.Signal{}}
	for _, g := range gaits {
		m := unknownMode{gait: g, orbit: logic.Constants(spec.Gaits[g].Cycle()...)}
		for range spec.Outputs {
			m.rules = append(m.rules, newUnknownRule(e.Solver, len(spec.Outputs)))
		}
		for t, x := range m.orbit {
			e.Require(e.Differ(m.after(e.Solver, x, 1), m.orbit[(t+1)%len(m.orbit)]).Not())
		}
		for other := range spec.Gaits {
			if other != g && demand >= switches {
				for _, x := range logic.Constants(spec.Gaits[other].Cycle()...) {
					e.Require(m.reaches(e.Solver, x, max(spec.Limits.SwitchWithin, 1)))
				}
			}
		}
		e.modes = append(e.modes, m)
	}
	return e
}

// solve returns modes that meet the demand and the bounds on their recoveries, or nil if there are none.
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
			return nil, err
		}
		modes := make([]network.Mode, len(e.modes))
		for i, m := range e.modes {
			g := e.spec.Gaits[m.gait]
			modes[i] = network.Mode{Name: g.Name, Orbit: g.Cycle()}
			for _, rule := range m.rules {
				modes[i].Rules = append(modes[i].Rules, rule.value(e.Solver))
			}
		}
		sound := true
		for i, mode := range modes {
			*budget -= checkCost(len(mode.Rules), bounds[i])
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

// checkCost is about the work of refuting one proposal.
func checkCost(neurons, bound int) sat.Budget {
	if bound == unbounded {
		return 5000 + 1<<neurons/4
	}
	return sat.Budget(2000 + 100*neurons*bound)
}

// refute adds constraints against the proposal for mode i, and reports whether it found any.
func (e *exact) refute(ctx context.Context, i int, mode network.Mode, bound int) (bool, error) {
	m := e.modes[i]
	if e.demand >= safe {
		unsafe, err := orbit.Together(ctx, mode, e.spec.NeverTogether)
		if err != nil || unsafe != "" {
			e.forbidSets(m, unsafe)
			return true, err
		}
	}
	if e.demand < attracts {
		return false, nil
	}
	if bound != unbounded {
		stray, err := orbit.Stray(ctx, mode, bound)
		if stray != "" {
			e.Require(e.within[[2]int{i, bound}].Not(), m.reaches(e.Solver, logic.Constants(stray)[0], bound))
		}
		return stray != "", err
	}
	analysis, err := analyzeMode(ctx, mode)
	if err != nil {
		return false, err
	}
	for _, rival := range analysis.Attractors[1:] {
		e.forbidCycle(m, rival)
	}
	return analysis.Count > 1, nil
}

func (e *exact) forbidSets(m unknownMode, from network.State) {
	if from == "" {
		return
	}
	next := m.after(e.Solver, logic.Constants(from)[0], 1)
	for _, set := range e.spec.NeverTogether {
		var off []logic.Signal
		for _, output := range set {
			off = append(off, next[output].Not())
		}
		e.Require(off...)
	}
}

func (e *exact) forbidCycle(m unknownMode, rival orbit.Attractor) {
	cycle := logic.Constants(rival.States...)
	var breaks []logic.Signal
	for t, x := range cycle {
		breaks = append(breaks, e.Differ(m.after(e.Solver, x, 1), cycle[(t+1)%len(cycle)]))
	}
	e.Require(breaks...)
}

// analyzeMode lists a mode's gait, and its largest rivals.
func analyzeMode(ctx context.Context, mode network.Mode) (orbit.Mode, error) {
	net := &network.Network{Neurons: make([]string, len(mode.Rules)), Modes: []network.Mode{mode}}
	modes, err := orbit.Analyze(ctx, net, orbit.Options{})
	if err != nil {
		return orbit.Mode{}, err
	}
	analysis := modes[0]
	analysis.Attractors = analysis.Attractors[:min(len(analysis.Attractors), 5)]
	return analysis, nil
}
