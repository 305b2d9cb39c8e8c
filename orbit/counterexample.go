package orbit

import (
	"context"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// Counterexample returns a state that is not on the mode's orbit after the given number of steps, or "" if there is
// none. The mode must be valid. The same mode always gives the same state. Past DefaultMemory, the error is ErrMemory.
func Counterexample(ctx context.Context, mode network.Mode, steps int) (network.State, error) {
	return checkBounded(ctx, logic.Lower(mode), mode.Orbit, steps, DefaultMemory)
}

// checkBounded is bounded model checking: it unrolls the steps into one circuit, and asks for a start that ends off the
// orbit.
func checkBounded(
	ctx context.Context, step *logic.Circuit, orbit []network.State, steps int, memory Memory,
) (network.State, error) {
	c, x := logic.New(step.Inputs)
	gates := int(memory.engines()/(sat.GateBytes+circuitBytes)) - len(orbit)*step.Inputs
	if steps > gates/(len(step.Gates)+step.Inputs) {
		return "", ErrMemory
	}
	for range steps {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		x = c.Apply(step, x)
	}
	return satisfy(ctx, c, c.OneOf(x, orbit).Not())
}

// circuitBytes is about what a gate takes in a circuit and in its pruned copy.
const circuitBytes = 150

// Coactivation returns a state from which one step turns on all the neurons of one of the sets, or "" if there is
// none. The mode must be valid. The same mode always gives the same state.
func Coactivation(ctx context.Context, mode network.Mode, sets [][]int) (network.State, error) {
	c, x := logic.New(len(mode.Rules))
	return satisfy(ctx, c, c.AnySet(c.Apply(logic.Lower(mode), x), sets))
}
