// Package gait says what a user wants of a controller: its gaits, the postures to avoid, and limits on the design.
package gait

import (
	"errors"
	"fmt"
	"slices"

	"example.com/ashinami/network"
)

// Limits on a spec's size.
const (
	MaxOutputs  = 256
	MaxSteps    = 256    // in one gait
	MaxAllSteps = 2048   // in all gaits
	MaxSets     = 10_000 // of outputs that are never on together
	MaxWithin   = 64     // for Limits.SwitchWithin and Limits.RecoverWithin
)

// Spec is a request for a controller.
type Spec struct {
	Name    string
	Outputs []string
	Gaits   []Gait // in order of mode number
	// NeverTogether holds sets of outputs, by index, that no step may turn on at once.
	NeverTogether [][]int
	// Toppling holds more such sets: those that would leave the centre of mass unsupported.
	Toppling [][]int
	// Footing says what those were worked out from, if not from the spec's stability section.
	Footing string
	Limits  Limits
}

// Forbidden returns all the sets that no step may turn on.
func (s *Spec) Forbidden() [][]int { return slices.Concat(s.NeverTogether, s.Toppling) }

// Outline returns a network with the spec's outputs and modes, and no rules yet.
func (s *Spec) Outline() *network.Network {
	net := &network.Network{Name: s.Name, Neurons: s.Outputs}
	for _, g := range s.Gaits {
		net.Modes = append(net.Modes, network.Mode{Name: g.Name})
	}
	return net
}

// Gait is a cycle of postures, each with a + or - for every output.
type Gait struct {
	Name  string
	Steps []network.State
	// Rounding says how a timing was rounded to these steps, if it was.
	Rounding string
	// Backward marks a gait that was reversed, in which a robot walks backward.
	Backward bool
}

// Neuron is a kind of neuron.
type Neuron string

// The kinds of neuron.
const (
	ThreeOne Neuron = "3-1"     // exactly three inputs
	Ternary  Neuron = "ternary" // any number of inputs
)

// Limits are binding on a design. A zero or nil field states nothing.
type Limits struct {
	Neuron        Neuron
	MaxInputs     int
	MaxHidden     *int
	SwitchWithin  int // steps from one gait to another; 1 unless stated
	RecoverWithin int // steps from any state to the gait
}

// Cycle returns the gait's steps once over, even if they were written several times.
func (g Gait) Cycle() []network.State {
	for period := 1; period < len(g.Steps); period++ {
		if len(g.Steps)%period == 0 && slices.Equal(g.Steps[period:], g.Steps[:len(g.Steps)-period]) {
			return g.Steps[:period]
		}
	}
	return g.Steps
}

// Validate returns an error if a spec that was built in code is malformed. One read from a file never is.
func (s *Spec) Validate() error {
	n, limits := len(s.Outputs), s.Limits
	switch {
	case n < 1 || n > MaxOutputs:
		return fmt.Errorf("a spec has 1 to %d outputs, not %d", MaxOutputs, n)
	case len(s.Gaits) < 1 || len(s.Gaits) > network.MaxModes:
		return fmt.Errorf("a spec has 1 to %d gaits, not %d", network.MaxModes, len(s.Gaits))
	case limits.Neuron != "" && limits.Neuron != ThreeOne && limits.Neuron != Ternary:
		return fmt.Errorf("a neuron is %s or %s, not %q", ThreeOne, Ternary, limits.Neuron)
	case min(limits.MaxInputs, limits.SwitchWithin, limits.RecoverWithin) < 0,
		limits.MaxHidden != nil && *limits.MaxHidden < 0:
		return errors.New("a limit cannot be negative")
	case max(limits.SwitchWithin, limits.RecoverWithin) > MaxWithin:
		return fmt.Errorf("a limit on switching or recovery is at most %d steps", MaxWithin)
	}
	if err := s.checkAllSteps(); err != nil {
		return err
	}
	malformed := func(step network.State) bool { return !step.Fits(n) }
	for _, g := range s.Gaits {
		if len(g.Steps) < 1 || len(g.Steps) > MaxSteps || slices.ContainsFunc(g.Steps, malformed) {
			return fmt.Errorf("gait %q: a gait has 1 to %d steps, each with a + or - for every output", g.Name, MaxSteps)
		}
	}
	for _, set := range s.Forbidden() {
		if len(set) == 0 || slices.Min(set) < 0 || slices.Max(set) >= n {
			return fmt.Errorf("a forbidden set holds indices of outputs, not %v", set)
		}
	}
	return nil
}

func (s *Spec) checkAllSteps() error {
	steps := 0
	for _, g := range s.Gaits {
		steps += len(g.Steps)
	}
	if steps > MaxAllSteps {
		return fmt.Errorf("the gaits have %d steps between them, and the limit is %d; split the spec", steps, MaxAllSteps)
	}
	return nil
}
