package orbit

import (
	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/network"
)

// crowd is a state of any size in each lane, with a block for each 64 neurons.
type crowd struct {
	neurons int
	blocks  []bitslice.Block
}

func newCrowd(neurons int) crowd { return crowd{neurons, make([]bitslice.Block, (neurons+63)/64)} }

func (c crowd) set(lane int, state network.State) {
	for word := range c.blocks {
		c.blocks[word][lane] = state[64*word : min(64*word+64, c.neurons)].Bits()
	}
}

func (c crowd) copy(to, from int) {
	for word := range c.blocks {
		c.blocks[word][to] = c.blocks[word][from]
	}
}

func (c crowd) flip(lane, neuron int) { c.blocks[neuron/64][lane] ^= 1 << (neuron % 64) }

func (c crowd) state(lane int) network.State {
	return network.NewState(c.neurons, func(i int) bool { return c.blocks[i/64][lane]>>(i%64)&1 == 1 })
}

// run replaces each state by the machine's outputs for it.
func (c crowd) run(machine *bitslice.Machine) {
	for word := range c.blocks {
		machine.Load(64*word, min(64, c.neurons-64*word), &c.blocks[word])
	}
	machine.Run()
	for word := range c.blocks {
		machine.Store(64*word, &c.blocks[word])
	}
}
