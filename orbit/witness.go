package orbit

import (
	"context"
	"math"
	"math/bits"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// Counterexample returns a state that is not on the mode's orbit after the given number of steps, or "" if there is none.
// The mode must be valid. The same mode always gives the same state. Past DefaultMemory, the error is ErrMemory.
func Counterexample(ctx context.Context, mode network.Mode, steps int) (network.State, error) {
	return stray(ctx, logic.Lower(mode), mode.Orbit, steps, DefaultMemory)
}

func stray(ctx context.Context, step *logic.Circuit, orbit []network.State, steps int, memory Memory) (network.State, error) {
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
	return witness(ctx, c, c.OneOf(x, orbit).Not())
}

// circuitBytes is about what a gate takes in a circuit and in its pruned copy.
const circuitBytes = 150

// Coactivation returns a state from which one step turns on all the neurons of one of the sets, or "" if there is none.
// It asks the same of the mode as Counterexample does.
func Coactivation(ctx context.Context, mode network.Mode, sets [][]int) (network.State, error) {
	c, x := logic.New(len(mode.Rules))
	return witness(ctx, c, c.AnySet(c.Apply(logic.Lower(mode), x), sets))
}

// sweepNeurons is the size up to which trying every state is faster than starting a solver.
const sweepNeurons = 24

// witness returns a state of the circuit's inputs that makes the signal true, or "" if there is none. Where it could
// try every state, the solver gets about the time that this would take.
func witness(ctx context.Context, c *logic.Circuit, signal logic.Signal) (network.State, error) {
	if c.Outputs = []logic.Signal{signal}; signal == logic.False {
		return "", nil
	}
	if c.Inputs <= sweepNeurons {
		return sweep(ctx, c)
	}
	budget := sat.Budget(math.MaxInt64)
	if c.Inputs <= ExhaustiveNeurons {
		budget = sat.Budget(len(c.Gates)) << (c.Inputs - 14)
	}
	solver := sat.New()
	x := solver.Unknowns(c.Inputs)
	solver.Require(solver.Apply(c.Pruned(), x)[0])
	switch found, err := solver.Solve(ctx, &budget); {
	case err == sat.ErrBudget:
		return sweep(ctx, c)
	case !found:
		return "", err
	}
	return network.NewState(len(x), func(i int) bool { return solver.Value(x[i]) }), nil
}

func sweep(ctx context.Context, c *logic.Circuit) (network.State, error) {
	kernel, err := bitslice.Default()
	if err != nil {
		return "", err
	}
	machine := kernel.Compile(c)
	for i := range batches(c.Inputs) {
		if i%256 == 0 && ctx.Err() != nil {
			return "", ctx.Err()
		}
		batch := hash(i) % batches(c.Inputs) // a scattered order meets a witness sooner
		machine.Enumerate(bitslice.Batch(batch))
		machine.Run()
		for word, found := range machine.Output(0) {
			if found != 0 {
				return network.FromBits(c.Inputs, batch*bitslice.Lanes+uint64(bits.TrailingZeros64(found)*bitslice.Words+word)), nil
			}
		}
	}
	return "", nil
}
