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

// requirement is how much of the spec a search asks a mode to meet. Each includes those before it.
type requirement int

const (
	stores   requirement = iota // its gait is a cycle
	safe                        // no step turns on a forbidden set
	switches                    // it takes over from every other gait in time
	attracts                    // every state ends on its gait
	recovers                    // and does so in time
)

// Each round of CEGIS adds at most so many counterexamples of these sorts to a mode. More at once save rounds, but
// each adds a copy of the network to the formula, and the next proposal may have avoided it anyway.
const (
	maxLateSwitches = 8
	maxSpurious     = 4
)

// cegis is the exact search for some of a problem's modes, by counterexample-guided inductive synthesis (CEGIS). The
// solver proposes rules, package orbit looks for a state that they fail on, and that state's trajectory becomes a new
// constraint. It is complete, and yet few of the 2^N states are ever needed.
type cegis struct {
	*sat.Solver
	*problem
	requirement requirement
	modes       []unknownMode
	others      [][]state               // for each mode, the other gaits' states
	within      map[[2]int]logic.Signal // by mode and bound: the activation literal that asks for that recovery
}

func newCEGIS(p *problem, requirement requirement, gaits []int) *cegis {
	e := &cegis{Solver: sat.New(), problem: p, requirement: requirement, within: map[[2]int]logic.Signal{}}
	orbits := make([][]state, len(p.cycles))
	for g, cycle := range p.cycles {
		for t, outputs := range logic.Constants(cycle...) {
			// Symmetry breaking: a hidden neuron works as well inverted, so all are off in the very first step.
			hidden := make(state, p.Hidden)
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
		if requirement >= switches {
			e.others = append(e.others, slices.Concat(slices.Delete(slices.Clone(orbits), g, g+1)...))
		}
	}
	return e
}

// solve returns modes that meet the requirement and the bounds on their recoveries, or errImpossible.
func (e *cegis) solve(
	ctx context.Context, budget *sat.Budget, bounds []int, assumed ...logic.Signal,
) ([]network.Mode, error) {
	for i, bound := range bounds {
		key := [2]int{i, bound}
		if _, known := e.within[key]; !known {
			e.within[key] = e.Unknown()
		}
		assumed = append(assumed, e.within[key])
	}
	for {
		met, err := e.Solve(ctx, budget, assumed...)
		if !met {
			return nil, cmp.Or(err, errImpossible)
		}
		modes := e.proposal()
		sound := true
		for i, mode := range modes {
			*budget -= e.checkCost(bounds[i])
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

// proposal returns the modes of the last solution.
func (e *cegis) proposal() []network.Mode {
	modes := make([]network.Mode, len(e.modes))
	for i, m := range e.modes {
		for _, x := range m.orbit {
			modes[i].Orbit = append(modes[i].Orbit, e.state(x))
		}
		for _, rule := range m.rules {
			modes[i].Rules = append(modes[i].Rules, rule.value(e.Solver).rule(e.Neuron))
		}
	}
	return modes
}

// checkCost is the work that is charged for checking one proposed mode, which the solver does not count.
func (e *cegis) checkCost(bound int) sat.Budget {
	const (
		overhead      = 3000 // for building the mode and its circuits
		minSteps      = 8    // also stands in for an unbounded recovery
		inputsPerGate = 3
	)
	gates := e.neurons() * e.problem.Inputs * max(bound, minSteps) / inputsPerGate
	return overhead + proofCost(e.neurons(), gates)
}

// state returns a state's value in the last solution.
func (e *cegis) state(x state) network.State {
	return network.NewState(len(x), func(i int) bool { return e.Value(x[i]) })
}

// refute is the verifier of CEGIS. It looks for counterexamples to the proposal for mode i, adds a constraint for
// each, and reports whether it found any. The cheap checks come first.
func (e *cegis) refute(ctx context.Context, i int, mode network.Mode, bound int) (bool, error) {
	m, refuted := e.modes[i], false
	if e.requirement >= switches {
		late := 0
		for _, x := range e.others[i] {
			if late < maxLateSwitches && !e.takesOver(mode, e.state(x)) {
				e.Require(m.reaches(e.Solver, x, e.switching))
				refuted = true
				late++
			}
		}
	}
	if e.requirement >= safe {
		unsafe, err := orbit.Coactivation(ctx, mode, e.forbidden)
		if unsafe != "" {
			e.Require(e.AnySet(m.after(e.Solver, logic.Constants(unsafe)[0], 1), e.forbidden).Not())
			refuted = true
		}
		if err != nil {
			return false, err
		}
	}
	switch {
	case refuted || e.requirement < attracts:
		return refuted, nil
	case bound != unbounded:
		counterexample, err := orbit.Counterexample(ctx, mode, bound)
		if counterexample != "" {
			e.Require(e.within[[2]int{i, bound}].Not(), m.reaches(e.Solver, logic.Constants(counterexample)[0], bound))
		}
		return counterexample != "", err
	}
	// With no bound on recovery, each other attractor must either join the gait or lose one of its transitions.
	others, err := spuriousAttractors(ctx, mode)
	for _, attractor := range others {
		cycle := logic.Constants(attractor.States...)
		escapes := []logic.Signal{e.Among(cycle[0], m.orbit)}
		for t, x := range cycle {
			escapes = append(escapes, e.Differ(m.after(e.Solver, x, 1), cycle[(t+1)%len(cycle)]))
		}
		e.Require(escapes...)
	}
	return len(others) > 0, err
}

// spuriousAttractors returns a few of a mode's orbits other than its gait.
func spuriousAttractors(ctx context.Context, mode network.Mode) ([]orbit.Attractor, error) {
	net := &network.Network{Neurons: make([]string, len(mode.Rules)), Modes: []network.Mode{mode}}
	modes, err := orbit.Analyze(ctx, net, orbit.Options{Undisturbed: true})
	if err != nil {
		return nil, err
	}
	others := modes[0].Attractors[1:]
	return others[:min(len(others), maxSpurious)], nil
}
