package orbit

import (
	"context"
	"errors"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// Refute first unrolls firstUnrolling steps, and then unrollingGrowth times as many in each round. With such growth,
// the earlier rounds add little to the size of the last.
const (
	firstUnrolling  = 64
	unrollingGrowth = 8
)

// Refute is Counterexample for any number of steps, within a limit on memory. The circuit for a proof grows with the
// steps, so it tries fewer first: a proof for fewer steps holds for more, and a counterexample for fewer is simulated
// to see whether it holds for all. Suspects are states to simulate if the circuit grows too large.
func Refute(
	ctx context.Context, mode network.Mode, steps int, memory Memory, suspects ...network.State,
) (network.State, error) {
	step := logic.Lower(mode)
	for tried := min(steps, firstUnrolling); ; tried = min(steps, unrollingGrowth*tried) {
		state, err := checkBounded(ctx, step, mode.Orbit, tried, memory)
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

// refuteByAnalysis decides the claim without unrolling. It can give a counterexample only if a suspect is one, or if
// the mode has a second attractor. If it can neither do that nor prove the claim, the error is ErrMemory.
func refuteByAnalysis(
	ctx context.Context, mode network.Mode, step *logic.Circuit, steps int, memory Memory, suspects []network.State,
) (network.State, error) {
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
	var mark network.State // as in Brent's cycle finding, to stop early on another orbit
	for taken := 0; taken < steps && state != mark && !onOrbit[state] && ctx.Err() == nil; taken++ {
		if taken&(taken-1) == 0 {
			mark = state
		}
		state = next.State(state)
	}
	return !onOrbit[state]
}
