package orbit

import (
	"math/rand/v2"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// scout finds attractors near known ones, far faster than a solver does, though it cannot show that none is left.
type scout struct {
	crowd
	machine *bitslice.Machine
	seen    map[uint64]bool // hashes of where it has landed
	random  *rand.Rand
}

const (
	scoutLeap  = 8
	scoutLeaps = 8
)

func newScout(kernel bitslice.Kernel, step *logic.Circuit) *scout {
	c, x := logic.New(step.Inputs)
	c.Outputs = c.Iterate(step, x, scoutLeap)
	return &scout{newCrowd(step.Inputs), kernel.Compile(c), map[uint64]bool{}, rand.New(rand.NewPCG(1, 1))}
}

// around flips a few neurons in copies of the states, runs them on, and returns the new places where they land.
func (s *scout) around(states []network.State) (landed []network.State) {
	for lane := range bitslice.Lanes {
		if lane < len(states) {
			s.set(lane, states[lane])
		} else {
			s.copy(lane, lane-len(states))
		}
	}
	for lane := range bitslice.Lanes {
		for range 1 + s.random.IntN(8) {
			s.flip(lane, s.random.IntN(s.neurons))
		}
	}
	for range scoutLeaps {
		s.run(s.machine)
	}
	for lane := range bitslice.Lanes {
		var sum uint64
		for word := range s.blocks {
			sum = hash(sum^sum>>32) + s.blocks[word][lane]
		}
		if !s.seen[sum] {
			s.seen[sum], landed = true, append(landed, s.state(lane))
		}
	}
	return landed
}
