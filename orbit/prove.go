package orbit

import (
	"context"
	"errors"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// Follow returns the orbit that a state leads to, from the first of its states that is met. It uses Brent's method,
// which needs no memory for the way there. If the orbit itself is too long to keep, the error is ErrMemory.
func Follow(ctx context.Context, mode network.Mode, start network.State, memory Memory) ([]network.State, error) {
	next := logic.Lower(mode).Evaluator()
	mark, state, period := start, next.State(start), 1
	for stride := 1; state != mark; period++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if period == stride {
			mark, stride, period = state, 2*stride, 0
		}
		state = next.State(state)
	}
	if Memory(period)*stateBytes(len(start)) > 4*memory.results() {
		return nil, ErrMemory
	}
	onOrbit := map[network.State]bool{}
	for ; !onOrbit[state]; state = next.State(state) {
		onOrbit[state] = true
	}
	for state = start; !onOrbit[state]; state = next.State(state) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	orbit := make([]network.State, period)
	for i := range orbit {
		orbit[i], state = state, next.State(state)
	}
	return orbit, nil
}

// Refute is Counterexample for any number of steps, within a limit on memory. The circuit for a proof grows with the steps, so
// it tries fewer first: a proof for those is one for more, and a state that strays for those may stray for all.
// Suspects are states that are worth a try.
func Refute(ctx context.Context, mode network.Mode, steps int, memory Memory, suspects ...network.State) (network.State, error) {
	step := logic.Lower(mode)
	for tried := min(steps, 64); ; tried = min(steps, 8*tried) {
		state, err := stray(ctx, step, mode.Orbit, tried, memory)
		switch {
		case errors.Is(err, ErrMemory):
			return refuteByAnalysis(ctx, mode, step, steps, memory, suspects)
		case state == "" || tried == steps:
			return state, err
		case staysOff(ctx, step, mode.Orbit, state, steps):
			return state, ctx.Err()
		}
	}
}

// refuteByAnalysis needs no circuit, but names a state only if a suspect or another orbit gives one.
func refuteByAnalysis(ctx context.Context, mode network.Mode, step *logic.Circuit, steps int, memory Memory, suspects []network.State) (network.State, error) {
	for _, state := range suspects {
		if staysOff(ctx, step, mode.Orbit, state, steps) {
			return state, ctx.Err()
		}
	}
	net := &network.Network{Neurons: make([]string, step.Inputs), Modes: []network.Mode{mode}}
	modes, err := Analyze(ctx, net, Options{List: 2, Memory: memory, Undisturbed: true})
	if err != nil {
		return "", err
	}
	switch analysis := modes[0]; {
	case len(analysis.Attractors) > 1:
		return analysis.Attractors[1].States[0], nil
	case analysis.Counted() && analysis.Count == 1 && analysis.Gait().MaxTransient <= steps:
		return "", nil
	}
	return "", ErrMemory
}

// staysOff reports whether a state is still off an orbit after so many steps. It is also true if the context ends.
func staysOff(ctx context.Context, step *logic.Circuit, orbit []network.State, state network.State, steps int) bool {
	next, onOrbit := step.Evaluator(), map[network.State]bool{}
	for _, s := range orbit {
		onOrbit[s] = true
	}
	var mark network.State // as in Brent's method, to see another orbit
	for taken := 0; taken < steps && state != mark && !onOrbit[state] && ctx.Err() == nil; taken++ {
		if taken&(taken-1) == 0 {
			mark = state
		}
		state = next.State(state)
	}
	return !onOrbit[state]
}
