package census

import "math/bits"

// maxWordNeurons is the size up to which a set of states fits in a word.
const maxWordNeurons = 6

// bitsets is the engine that works on sets of states, with state s in bit s of a word. It has no table to build.
type bitsets struct {
	all    uint64
	rules  [maxWordNeurons]rule
	firing [maxWordNeurons]uint64 // the states in which each neuron fires
	// The states whose successor is s are low[s%8] & high[s/8].
	low, high [8]uint64
	unions    [256]uint64 // of each subset of low, so that preimage takes a byte at a time
	orbits    []Orbit
}

func newBitsets(neurons int) *bitsets { return &bitsets{all: 1<<(1<<neurons) - 1} }

// neuronOn has the states in which each neuron is on.
var neuronOn = [maxWordNeurons]uint64{
	0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
	0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000,
}

// firing returns the states in which a rule is true, by Shannon expansion on its highest input.
func firing(inputs uint32, truth uint64) uint64 {
	highest := bits.Len32(inputs) - 1
	rest := inputs &^ (1 << highest)
	on := neuronOn[highest]
	if rest == 0 { // negating a bit makes a mask of all ones or all zeros
		return on&-(truth>>1&1) | ^on&-(truth&1)
	}
	return on&firing(rest, truth>>(1<<bits.OnesCount32(rest))) | ^on&firing(rest, truth)
}

func (s *bitsets) setRules(rules []rule) {
	for i := range rules {
		if r, old := &rules[i], &s.rules[i]; r.truth != old.truth || r.inputs != old.inputs {
			*old = *r
			s.firing[i] = firing(r.inputs, r.truth)
		}
	}
	before := s.low
	split(&s.low, s.all, s.firing[0], s.firing[1], s.firing[2])
	if s.low != before { // a census seldom changes these
		for i, part := range s.low {
			for subset, union := range s.unions[:1<<i] {
				s.unions[1<<i+subset] = union | part
			}
		}
	}
	split(&s.high, s.all, s.firing[3], s.firing[4], s.firing[5])
}

// split partitions a set by membership of a, b and c, which give bits 0, 1 and 2 of a part's index.
func split(parts *[8]uint64, set, a, b, c uint64) {
	for i, half := range [2]uint64{set &^ c, set & c} {
		parts[4*i], parts[4*i+1], parts[4*i+2], parts[4*i+3] = half&^b&^a, half&^b&a, half&b&^a, half&b&a
	}
}

func (s *bitsets) successor(state uint16) uint16 {
	f, i := &s.firing, state&63
	return uint16(f[0]>>i&1 | f[1]>>i&1<<1 | f[2]>>i&1<<2 | f[3]>>i&1<<3 | f[4]>>i&1<<4 | f[5]>>i&1<<5)
}

// preimage returns the states whose successor is in a set.
func (s *bitsets) preimage(set uint64) uint64 {
	eighth := func(i int) uint64 { return s.unions[uint8(set>>(8*i))] & s.high[i] }
	return eighth(0) | eighth(1) | eighth(2) | eighth(3) | eighth(4) | eighth(5) | eighth(6) | eighth(7)
}

// findOrbits walks from a state of no known basin to its cycle, and finds that basin by breadth-first search backward.
func (s *bitsets) findOrbits() []Orbit {
	s.orbits = s.orbits[:0]
	for left := s.all; left != 0; {
		var path, cycle uint64
		state := uint16(bits.TrailingZeros64(left))
		for ; path>>(state&63)&1 == 0; state = s.successor(state) {
			path |= 1 << (state & 63)
		}
		for ; cycle>>(state&63)&1 == 0; state = s.successor(state) {
			cycle |= 1 << (state & 63)
		}
		direct := s.preimage(cycle)
		basin, transient := cycle, uint32(0)
		for layer := direct &^ cycle; layer != 0; layer = s.preimage(layer) {
			basin |= layer
			transient++
		}
		count := func(set uint64) uint32 { return uint32(bits.OnesCount64(set)) }
		first := uint32(bits.TrailingZeros64(cycle))
		s.orbits = append(s.orbits, Orbit{first, count(cycle), count(basin), count(direct), transient})
		left &^= basin
	}
	return s.orbits
}
