package orbit

import (
	"math/rand/v2"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// sampler finds attractors by simulating random perturbations of known ones. That is far faster than a solver, but it
// cannot show that none is left.
type sampler struct {
	stateBatch
	machine *bitslice.Machine
	seen    map[uint64]bool // hashes of the end states so far
	random  *rand.Rand
}

// These affect only how many attractors are left for the solver to find.
const (
	// A sample runs for samplerRuns runs of a circuit of samplerStride steps. More steps bring more samples onto an
	// attractor, so fewer distinct end states have to be followed one by one. Unrolling fewer keeps the circuit small.
	samplerStride = 8
	samplerRuns   = 8
	// maxFlips is the most neurons that are flipped in a sample. Few flips tend to fall back to the same attractor,
	// and many to the largest basins.
	maxFlips = 8
)

func newSampler(kernel bitslice.Kernel, step *logic.Circuit) *sampler {
	c, x := logic.New(step.Inputs)
	c.Outputs = c.Iterate(step, x, samplerStride)
	return &sampler{newStateBatch(step.Inputs), kernel.Compile(c), map[uint64]bool{}, rand.New(rand.NewPCG(1, 1))}
}

// around flips a few neurons in copies of the states, runs them on, and returns the end states that are new.
func (s *sampler) around(states []network.State) (ends []network.State) {
	for lane := range bitslice.Lanes {
		if lane < len(states) {
			s.set(lane, states[lane])
		} else {
			s.copy(lane, lane-len(states))
		}
	}
	for lane := range bitslice.Lanes {
		for range 1 + s.random.IntN(maxFlips) {
			s.flip(lane, s.random.IntN(s.neurons))
		}
	}
	for range samplerRuns {
		s.run(s.machine)
	}
	for lane := range bitslice.Lanes {
		var sum uint64
		for word := range s.blocks {
			sum = hash(sum^sum>>32) + s.blocks[word][lane]
		}
		if !s.seen[sum] {
			s.seen[sum] = true
			ends = append(ends, s.state(lane))
		}
	}
	return ends
}
