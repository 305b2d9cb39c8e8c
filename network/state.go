package network

import "strings"

// State holds one character for each neuron: '+' for on and '-' for off.
type State string

// NewState returns the state of n neurons in which neuron i is on if on(i).
func NewState(n int, on func(i int) bool) State {
	signs := make([]byte, n)
	for i := range signs {
		signs[i] = '-'
		if on(i) {
			signs[i] = '+'
		}
	}
	return State(signs)
}

// AllOff returns the state of n neurons that are all off.
func AllOff(n int) State { return State(strings.Repeat("-", n)) }

// FromBits returns the state of n neurons in which neuron i is bit i.
func FromBits(n int, bits uint64) State {
	return NewState(n, func(i int) bool { return bits>>i&1 == 1 })
}

// Bits packs a state of at most 64 neurons, with neuron i in bit i.
func (s State) Bits() (bits uint64) {
	for i := range len(s) {
		if s.On(i) {
			bits |= 1 << i
		}
	}
	return bits
}

// On reports whether neuron i is on.
func (s State) On(i int) bool { return s[i] == '+' }

// Flip returns the state with neuron i inverted.
func (s State) Flip(i int) State {
	if s.On(i) {
		return s[:i] + "-" + s[i+1:]
	}
	return s[:i] + "+" + s[i+1:]
}

// Fits reports whether s is a well-formed state of n neurons.
func (s State) Fits(n int) bool { return len(s) == n && strings.Trim(string(s), "+-") == "" }
