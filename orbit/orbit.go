// Package orbit finds where every state of a network ends up: its periodic orbits, their basins, and what a mode
// switch or a flipped bit does to a gait.
package orbit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// MaxNeurons is the size of the largest network that can be analysed.
const MaxNeurons = 36

// DefaultList is the default of Options.List.
const DefaultList = 1 << 16

// Options adjusts an analysis. The zero value gives the defaults.
type Options struct {
	// List is the most attractors that are listed for a mode, and the most states for an attractor.
	List int
}

// Attractor is a periodic orbit, with the states that end on it.
type Attractor struct {
	Period int
	// States is the cycle, cut short if it is longer than Options.List.
	States []network.State
	// Transients counts the states of the basin by the number of steps that they take to reach the cycle.
	Transients []uint64
}

// Basin counts the states that end on the orbit, its own included.
func (a Attractor) Basin() uint64 { return sum(a.Transients) }

// Direct counts the states whose next state is on the orbit, its own included.
func (a Attractor) Direct() uint64 { return sum(a.Transients[:min(2, len(a.Transients))]) }

// MaxTransient is the most steps that a state of the basin takes to reach the orbit.
func (a Attractor) MaxTransient() int { return len(a.Transients) - 1 }

// Mode is the analysis of one mode.
type Mode struct {
	Name string
	// Count is the exact number of attractors.
	Count uint64
	// Attractors lists the mode's gait first, and the rest by falling basin. The gait is the orbit that the network
	// declares for the mode if the mode generates it, and otherwise the attractor with the largest basin.
	Attractors []Attractor
	// Switches says what a switch to this mode does to each other mode's gait.
	Switches []Switch
	// Flips holds, for each state of the gait and each neuron, the steps back to the gait after that neuron is
	// inverted, or Never.
	Flips [][]int
}

// Gait returns the attractor that stands for the mode.
func (m Mode) Gait() Attractor { return m.Attractors[0] }

// Complete reports whether every attractor is listed.
func (m Mode) Complete() bool { return uint64(len(m.Attractors)) == m.Count }

// Analyze follows every state of the network in every mode, on all cores.
func Analyze(ctx context.Context, net *network.Network, options Options) ([]Mode, error) {
	if err := net.Validate(); err != nil {
		return nil, err
	}
	if n := len(net.Neurons); n > MaxNeurons {
		return nil, fmt.Errorf("the network has %d neurons; following every state is limited to %d", n, MaxNeurons)
	}
	kernel, err := bitslice.Default()
	if err != nil {
		return nil, err
	}
	modes := make([]Mode, len(net.Modes))
	steps := make([]*logic.Circuit, len(net.Modes))
	for i, mode := range net.Modes {
		steps[i] = logic.Lower(mode)
		s := survey{kernel: kernel, step: steps[i], list: cmp.Or(max(options.List, 0), DefaultList), declared: none}
		if len(mode.Orbit) > 0 && mode.CheckOrbit() == nil {
			s.declared = slices.Min(pack(mode.Orbit))
		}
		if modes[i], err = s.analyze(ctx, mode); err != nil {
			return nil, fmt.Errorf("mode %q: %w", mode.Name, err)
		}
	}
	for i := range modes {
		disturb(modes, i, steps[i])
	}
	return modes, nil
}

// none is a packed state that no network has.
const none = ^uint64(0)

// survey is the task of finding one mode's cycles.
type survey struct {
	kernel   bitslice.Kernel
	step     *logic.Circuit
	list     int
	declared uint64 // the least state of the declared orbit, or none
}

// cycle is an attractor as the engines find it.
type cycle struct {
	least      uint64 // its smallest packed state, which names it
	basin      uint64
	transients []uint64
}

// order is the order of a listing.
func (s survey) order(a, b cycle) int {
	switch {
	case a.least == b.least:
		return 0
	case a.least == s.declared:
		return -1
	case b.least == s.declared:
		return 1
	}
	return cmp.Or(cmp.Compare(b.basin, a.basin), cmp.Compare(a.least, b.least))
}

// shortlist returns the cycles that are to be listed, in order.
func (s survey) shortlist(cycles []cycle) []cycle {
	slices.SortFunc(cycles, s.order)
	return cycles[:min(len(cycles), s.list)]
}

// cycles picks the engine. It returns the shortlist and the number of all cycles.
func (s survey) cycles(ctx context.Context) ([]cycle, uint64, error) {
	if s.step.Inputs < minLeapNeurons {
		return s.tabulate(ctx)
	}
	cycles, err := s.leap(ctx)
	switch {
	case !errors.Is(err, errSpread):
		return s.shortlist(cycles), uint64(len(cycles)), err
	case s.step.Inputs > maxTableNeurons:
		return nil, 0, fmt.Errorf("%w, as under a permutation; such networks are limited to %d neurons", err, maxTableNeurons)
	}
	return s.tabulate(ctx)
}

func (s survey) analyze(ctx context.Context, mode network.Mode) (Mode, error) {
	cycles, count, err := s.cycles(ctx)
	if err != nil {
		return Mode{}, err
	}
	result := Mode{Name: mode.Name, Count: count}
	next := s.step.Evaluator()
	for _, c := range cycles {
		a, state := Attractor{Period: int(c.transients[0]), Transients: c.transients}, c.least
		if state == s.declared {
			state = mode.Orbit[0].Bits()
		}
		for range min(a.Period, s.list) {
			a.States = append(a.States, network.FromBits(s.step.Inputs, state))
			state = next(state)
		}
		result.Attractors = append(result.Attractors, a)
	}
	return result, nil
}

func pack(states []network.State) []uint64 {
	packed := make([]uint64, len(states))
	for i, s := range states {
		packed[i] = s.Bits()
	}
	return packed
}

func sum(counts []uint64) (total uint64) {
	for _, count := range counts {
		total += count
	}
	return total
}

// add counts states at a transient.
func (c *cycle) add(transient int, states uint64) {
	if missing := transient + 1 - len(c.transients); missing > 0 {
		c.transients = append(c.transients, make([]uint64, missing)...)
	}
	c.transients[transient] += states
	c.basin += states
}

// batches is the number of batches that hold all states of n neurons.
func batches(n int) uint64 { return 1 << max(n-bitslice.LaneBits, 0) }
