package orbit

import (
	"math/rand/v2"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// scout finds attractors near known ones, far faster than a solver does, though it cannot show that none is left.
type scout struct {
	neurons int
	machine *bitslice.Machine
	states  []bitslice.Block // each holds 64 neurons
	seen    map[uint64]bool  // hashes of where it has landed
	random  *rand.Rand
}

const (
	scoutLeap  = 8
	scoutLeaps = 8
)

func newScout(kernel bitslice.Kernel, step *logic.Circuit) *scout {
	c, x := logic.New(step.Inputs)
	c.Outputs = c.Iterate(step, x, scoutLeap)
	return &scout{step.Inputs, kernel.Compile(c), make([]bitslice.Block, (step.Inputs+63)/64), map[uint64]bool{}, rand.New(rand.NewPCG(1, 1))}
}

// around flips a few neurons in copies of the states, runs them on, and returns the new places where they land.
func (s *scout) around(states []network.State) (landed []network.State) {
	for lane := range bitslice.Lanes {
		for word := range s.states {
			if lane < len(states) {
				s.states[word][lane] = states[lane][64*word : min(64*word+64, s.neurons)].Bits()
			} else {
				s.states[word][lane] = s.states[word][lane-len(states)]
			}
		}
	}
	for lane := range bitslice.Lanes {
		for range 1 + s.random.IntN(8) {
			neuron := s.random.IntN(s.neurons)
			s.states[neuron/64][lane] ^= 1 << (neuron % 64)
		}
	}
	for range scoutLeaps {
		for word := range s.states {
			s.machine.Load(64*word, min(64, s.neurons-64*word), &s.states[word])
		}
		s.machine.Run()
		for word := range s.states {
			s.machine.Store(64*word, &s.states[word])
		}
	}
	for lane := range bitslice.Lanes {
		var sum uint64
		for word := range s.states {
			sum = hash(sum^sum>>32) + s.states[word][lane]
		}
		if !s.seen[sum] {
			s.seen[sum] = true
			landed = append(landed, network.NewState(s.neurons, func(i int) bool { return s.states[i/64][lane]>>(i%64)&1 == 1 }))
		}
	}
	return landed
}
