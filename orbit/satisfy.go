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

// tryAllNeurons is the size up to which trying every state is faster than starting a solver.
const tryAllNeurons = 24

// evaluationsPerWorkBits converts between the two methods: a unit of the solver's work is taken to last as long as
// 2^14 evaluations of a gate, which is one gate on four batches.
const evaluationsPerWorkBits = 14

// satisfy returns a state of the circuit's inputs that makes the signal true, or "" if there is none. If trying every
// state is feasible, the solver gets about the time that this would take, and then every state is tried.
func satisfy(ctx context.Context, c *logic.Circuit, signal logic.Signal) (network.State, error) {
	c.Outputs = []logic.Signal{signal}
	if signal == logic.False {
		return "", nil
	}
	if c.Inputs <= tryAllNeurons {
		return tryEveryState(ctx, c)
	}
	budget := sat.Budget(math.MaxInt64)
	if c.Inputs <= ExhaustiveNeurons {
		budget = sat.Budget(len(c.Gates)) << (c.Inputs - evaluationsPerWorkBits)
	}
	solver := sat.New()
	x := solver.Unknowns(c.Inputs)
	solver.Require(solver.Apply(c.Pruned(), x)[0])
	found, err := solver.Solve(ctx, &budget)
	switch {
	case err == sat.ErrBudget:
		return tryEveryState(ctx, c)
	case !found:
		return "", err
	}
	return network.NewState(len(x), func(i int) bool { return solver.Value(x[i]) }), nil
}

// tryEveryState returns a state that makes the circuit's output true, or "" if there is none.
func tryEveryState(ctx context.Context, c *logic.Circuit) (network.State, error) {
	const pollBatches = 256 // between looks at the context
	kernel, err := bitslice.Default()
	if err != nil {
		return "", err
	}
	machine := kernel.Compile(c)
	for i := range batches(c.Inputs) {
		if i%pollBatches == 0 && ctx.Err() != nil {
			return "", ctx.Err()
		}
		batch := hash(i) % batches(c.Inputs) // a scattered order meets a solution sooner
		machine.Enumerate(bitslice.Batch(batch))
		machine.Run()
		for word, found := range machine.Output(0) {
			if found != 0 {
				lane := bits.TrailingZeros64(found)*bitslice.Words + word
				return network.FromBits(c.Inputs, batch*bitslice.Lanes+uint64(lane)), nil
			}
		}
	}
	return "", nil
}
