package census

import "math/bits"

// maxWordNeurons is the size up to which a set of states fits in a word.
const maxWordNeurons = 6

// words works on sets of states, with state s in bit s. It has no table to build.
type words struct {
	all    uint64
	rules  [maxWordNeurons]rule
	firing [maxWordNeurons]uint64 // the states in which each neuron fires
	// The states whose successor is s are low[s%8] & high[s/8].
	low, high [8]uint64
	unions    [256]uint64 // of each subset of low
	orbits    []Orbit
}

func newWords(neurons int) *words { return &words{all: 1<<(1<<neurons) - 1} }

// neuronOn has the states in which each neuron is on.
var neuronOn = [maxWordNeurons]uint64{
	0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000,
}

// firing expands a truth table on its highest input.
func firing(inputs uint32, truth uint64) uint64 {
	highest := bits.Len32(inputs) - 1
	rest, on := inputs&^(1<<highest), neuronOn[highest]
	if rest == 0 {
		return on&-(truth>>1&1) | ^on&-(truth&1)
	}
	return on&firing(rest, truth>>(1<<bits.OnesCount32(rest))) | ^on&firing(rest, truth)
}

func (w *words) wire(rules []rule) {
	for i := range rules {
		if r, old := &rules[i], &w.rules[i]; r.truth != old.truth || r.inputs != old.inputs {
			*old, w.firing[i] = *r, firing(r.inputs, r.truth)
		}
	}
	before := w.low
	if split(&w.low, w.all, w.firing[0], w.firing[1], w.firing[2]); w.low != before { // a census seldom changes these
		for i, part := range w.low {
			for subset, union := range w.unions[:1<<i] {
				w.unions[1<<i+subset] = union | part
			}
		}
	}
	split(&w.high, w.all, w.firing[3], w.firing[4], w.firing[5])
}

// split divides a set by its members' places in three others.
func split(parts *[8]uint64, set, a, b, c uint64) {
	for i, half := range [2]uint64{set &^ c, set & c} {
		parts[4*i], parts[4*i+1], parts[4*i+2], parts[4*i+3] = half&^b&^a, half&^b&a, half&b&^a, half&b&a
	}
}

func (w *words) successor(state uint16) uint16 {
	f, s := &w.firing, state&63
	return uint16(f[0]>>s&1 | f[1]>>s&1<<1 | f[2]>>s&1<<2 | f[3]>>s&1<<3 | f[4]>>s&1<<4 | f[5]>>s&1<<5)
}

// sources returns the states whose successor is in a set.
func (w *words) sources(set uint64) uint64 {
	eighth := func(i int) uint64 { return w.unions[uint8(set>>(8*i))] & w.high[i] }
	return eighth(0) | eighth(1) | eighth(2) | eighth(3) | eighth(4) | eighth(5) | eighth(6) | eighth(7)
}

// settle walks to an orbit from a state that is left, and then takes away its basin, a step further back each time.
func (w *words) settle() []Orbit {
	w.orbits = w.orbits[:0]
	for left := w.all; left != 0; {
		var path, cycle uint64
		state := uint16(bits.TrailingZeros64(left))
		for ; path>>(state&63)&1 == 0; state = w.successor(state) {
			path |= 1 << (state & 63)
		}
		for ; cycle>>(state&63)&1 == 0; state = w.successor(state) {
			cycle |= 1 << (state & 63)
		}
		direct := w.sources(cycle)
		basin, transient := cycle, uint32(0)
		for layer := direct &^ cycle; layer != 0; layer = w.sources(layer) {
			basin, transient = basin|layer, transient+1
		}
		count := func(set uint64) uint32 { return uint32(bits.OnesCount64(set)) }
		w.orbits = append(w.orbits, Orbit{uint32(bits.TrailingZeros64(cycle)), count(cycle), count(basin), count(direct), transient})
		left &^= basin
	}
	return w.orbits
}
