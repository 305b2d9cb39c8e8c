// Package network defines synchronous networks of threshold neurons or Boolean nodes, and their files.
package network

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Limits on a network's size.
const (
	MaxNeurons = 4096
	MaxModes   = 256
)

// Network is a set of neurons that all update at once, by the rules of one mode at a time.
type Network struct {
	Name    string
	Neurons []string
	Hidden  int // how many of the last neurons are not outputs
	Modes   []Mode
	// Start, unless it is empty, is the state after a reset.
	Start State
	// Ruleless names the nodes that a .bnet file gives no rule. Each keeps its value.
	Ruleless []string
}

// Mode is one wiring of a network's neurons.
type Mode struct {
	Name  string
	Rules []Rule  // one for each neuron
	Orbit []State // the cycle that the mode is meant to generate; optional
}

// Step returns the state that follows s.
func (m Mode) Step(s State) State {
	return NewState(len(m.Rules), func(i int) bool { return m.Rules[i].Fires(s) })
}

// CheckOrbit returns an error if the rules do not generate the mode's orbit.
func (m Mode) CheckOrbit() error {
	for i, s := range m.Orbit {
		if got, want := m.Step(s), m.Orbit[(i+1)%len(m.Orbit)]; got != want {
			return fmt.Errorf("mode %q does not generate its orbit: step %d, %s, leads to %s and not %s; correct the weights, or remove the orbit",
				m.Name, i+1, s, got, want)
		}
	}
	return nil
}

// Outputs returns the names of the neurons that are not hidden.
func (n *Network) Outputs() []string { return n.Neurons[:len(n.Neurons)-n.Hidden] }

// ModeNames returns the modes' names, in order of their numbers.
func (n *Network) ModeNames() []string {
	names := make([]string, len(n.Modes))
	for i, mode := range n.Modes {
		names[i] = mode.Name
	}
	return names
}

// Reset returns the state after a reset: Start, or the first of the first mode's orbit, or else all off.
func (n *Network) Reset() State {
	if n.Start != "" {
		return n.Start
	}
	if orbit := n.Modes[0].Orbit; len(orbit) > 0 {
		return orbit[0]
	}
	return AllOff(len(n.Neurons))
}

// Fix returns the network of the other neurons, when some are held on or off. It has no declared orbits.
func (n *Network) Fix(fixed map[int]bool) (*Network, error) {
	for _, i := range slices.Sorted(maps.Keys(fixed)) {
		if i < 0 || i >= len(n.Neurons) {
			return nil, fmt.Errorf("neuron %d cannot be fixed; the network has neurons 0 to %d", i, len(n.Neurons)-1)
		}
	}
	rest := &Network{Name: n.Name}
	renumbered := make([]int, len(n.Neurons))
	for i, name := range n.Neurons {
		if _, isFixed := fixed[i]; !isFixed {
			renumbered[i] = len(rest.Neurons)
			rest.Neurons = append(rest.Neurons, name)
			if i >= len(n.Outputs()) {
				rest.Hidden++
			}
			if n.Start != "" {
				rest.Start += n.Start[i : i+1]
			}
			if slices.Contains(n.Ruleless, name) {
				rest.Ruleless = append(rest.Ruleless, name)
			}
		}
	}
	if len(rest.Outputs()) == 0 {
		return nil, errors.New("every output is fixed; leave at least one free")
	}
	for _, mode := range n.Modes {
		reduced := Mode{Name: mode.Name}
		for i, rule := range mode.Rules {
			if _, isFixed := fixed[i]; !isFixed {
				reduced.Rules = append(reduced.Rules, rule.without(fixed, renumbered))
			}
		}
		rest.Modes = append(rest.Modes, reduced)
	}
	return rest, nil
}

// Validate returns an error if a network that was built in code is malformed. One read from a file never is.
func (n *Network) Validate() error {
	size := len(n.Neurons)
	switch {
	case size < 1 || size > MaxNeurons:
		return fmt.Errorf("a network has 1 to %d neurons, not %d", MaxNeurons, size)
	case len(n.Modes) < 1 || len(n.Modes) > MaxModes:
		return fmt.Errorf("a network has 1 to %d modes, not %d", MaxModes, len(n.Modes))
	case n.Hidden < 0 || n.Hidden >= size:
		return fmt.Errorf("a network of %d neurons has 0 to %d hidden, not %d", size, size-1, n.Hidden)
	case n.Start != "" && !n.Start.Fits(size):
		return errors.New("the start has a + or - for every neuron")
	}
	for _, mode := range n.Modes {
		if err := mode.validate(size); err != nil {
			return fmt.Errorf("mode %q: %w", mode.Name, err)
		}
	}
	return nil
}

func (m Mode) validate(size int) error {
	if len(m.Rules) != size {
		return fmt.Errorf("%d neurons need as many rules, not %d", size, len(m.Rules))
	}
	for i, rule := range m.Rules {
		if rule == nil {
			return fmt.Errorf("rule %d is missing", i)
		}
		if err := rule.validate(size); err != nil {
			return fmt.Errorf("rule %d: %w", i, err)
		}
	}
	if slices.ContainsFunc(m.Orbit, func(s State) bool { return !s.Fits(size) }) {
		return errors.New("each state of the orbit has a + or - for every neuron")
	}
	return nil
}
