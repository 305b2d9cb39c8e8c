package orbit

import (
	"context"
	"math/bits"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// Stray returns a state that is not on the mode's orbit after the given number of steps, or "" if there is none.
// The mode must be valid, and of at most MaxNeurons. The same mode always gives the same state.
func Stray(ctx context.Context, mode network.Mode, steps int) (network.State, error) {
	c, x := logic.New(len(mode.Rules))
	return witness(ctx, c, c.Among(c.Iterate(logic.Lower(mode), x, steps), logic.Constants(mode.Orbit...)).Not())
}

// Together returns a state from which one step turns on all the neurons of one of the sets, or "" if there is none.
// It asks the same of the mode as Stray does.
func Together(ctx context.Context, mode network.Mode, sets [][]int) (network.State, error) {
	c, x := logic.New(len(mode.Rules))
	next := c.Apply(logic.Lower(mode), x)
	found := logic.False
	for _, set := range sets {
		all := logic.True
		for _, neuron := range set {
			all = c.All(all, next[neuron])
		}
		found = c.Any(found, all)
	}
	return witness(ctx, c, found)
}

// witness returns a state of the circuit's inputs that makes the signal true, or "" if there is none.
func witness(ctx context.Context, c *logic.Circuit, signal logic.Signal) (network.State, error) {
	kernel, err := bitslice.Default()
	if err != nil || signal == logic.False {
		return "", err
	}
	c.Outputs = []logic.Signal{signal}
	machine := kernel.Compile(c)
	for i := range batches(c.Inputs) {
		if i%256 == 0 && ctx.Err() != nil {
			return "", ctx.Err()
		}
		batch := hash(i) % batches(c.Inputs) // a scattered order meets a witness sooner
		machine.Enumerate(batch)
		machine.Run()
		for word, found := range machine.Output(0) {
			if found != 0 {
				return network.FromBits(c.Inputs, batch*bitslice.Lanes+uint64(bits.TrailingZeros64(found)*bitslice.Words+word)), nil
			}
		}
	}
	return "", nil
}
