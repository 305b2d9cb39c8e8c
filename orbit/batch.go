package orbit

import (
	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/network"
)

// stateBatch holds a state of any size in each lane of a machine, with a block for each 64 neurons.
type stateBatch struct {
	neurons int
	blocks  []bitslice.Block
}

func newStateBatch(neurons int) stateBatch {
	return stateBatch{neurons, make([]bitslice.Block, (neurons+63)/64)}
}

func (b stateBatch) set(lane int, state network.State) {
	for word := range b.blocks {
		b.blocks[word][lane] = state[64*word : min(64*word+64, b.neurons)].Bits()
	}
}

func (b stateBatch) copy(to, from int) {
	for word := range b.blocks {
		b.blocks[word][to] = b.blocks[word][from]
	}
}

func (b stateBatch) flip(lane, neuron int) { b.blocks[neuron/64][lane] ^= 1 << (neuron % 64) }

func (b stateBatch) state(lane int) network.State {
	return network.NewState(b.neurons, func(i int) bool { return b.blocks[i/64][lane]>>(i%64)&1 == 1 })
}

// run replaces each state by the machine's outputs for it.
func (b stateBatch) run(machine *bitslice.Machine) {
	for word := range b.blocks {
		machine.Load(64*word, min(64, b.neurons-64*word), &b.blocks[word])
	}
	machine.Run()
	for word := range b.blocks {
		machine.Store(64*word, &b.blocks[word])
	}
}
