// Package census measures whole families of small networks: their periods, basins, direct stability and recovery.
package census

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"

	"example.com/ashinami/network"
)

// Limits on a census.
const (
	MaxNeurons  = 30
	MaxInputs   = 6
	MaxNetworks = 1_000_000_000_000
	MaxKeep     = 1000
)

// Family is a set of networks on the same neurons. Storing, Permutations and Random make one.
type Family struct {
	// Size is the number of networks, or nil if they can only be drawn. Classes names the parts that are counted apart.
	Size *big.Int
	// Description says which networks they are, such as "permutation networks of 6 neurons".
	Description string
	Classes     []string
	// Stored is the orbit that every network has, or nil. From is the steps of the gaits that they are switched from.
	Stored, From []network.State

	neurons int
	// member sets the rules of a network, and returns its class. It draws one if random is not nil.
	member func(number uint64, random *rand.Rand, rules []rule) (class int)
	// describe, if not nil, spells a network more briefly than its rules do.
	describe func(class int, rules []rule) string
}

// Census is a visit to every network of a family, or to a sample of them.
type Census struct {
	*Family
	// Samples is the number of networks that are drawn, with replacement. At 0, each is visited once.
	Samples uint64
	Seed    uint64
	// Keep is the number of the best networks that a tally holds, and Order says what is best.
	Keep  int
	Order []Measure
}

// Networks returns the number of visits, or an error if they are too many.
func (c *Census) Networks() (uint64, error) {
	if c.Samples > 0 {
		return c.Samples, nil
	}
	if c.Size == nil {
		return 0, errors.New("random networks can only be drawn; say how many, as with samples: 10000")
	}
	if c.Size.Cmp(big.NewInt(MaxNetworks)) > 0 {
		return 0, fmt.Errorf("the family has %.3g networks, and a census visits at most %g; draw some, as with samples: 100000",
			new(big.Float).SetInt(c.Size), float64(MaxNetworks))
	}
	return c.Size.Uint64(), nil
}

// Orbit is a periodic orbit of a network.
type Orbit struct {
	First     uint32 // one of its states, with neuron i in bit i
	Period    uint32
	Basin     uint32 // the states that end on it, its own included
	Direct    uint32 // those whose next state is on it
	Transient uint32 // the most steps that one of them takes
}

// Outcome is what was measured of one network.
type Outcome struct {
	Number uint64 // its place in the census, from 0
	Class  int
	Orbits uint32
	// Main is the stored orbit or, without one, that with the largest basin. Ties go to the longer period, then to more
	// direct states, and then to the shorter transient.
	Main Orbit
	// Smooth is true if every step that the family is switched from lands on the main orbit.
	Smooth bool
}

// Visit is a network as it is measured. It is valid only during the call that reports it.
type Visit struct {
	Outcome
	// All has its orbits, the main one first, up to orbit.DefaultList of them.
	All []Orbit

	family *Family
	rules  []rule
}

// Describe spells the network on one line.
func (v *Visit) Describe() string {
	if v.family.describe != nil {
		return v.family.describe(v.Class, v.rules)
	}
	var text []byte
	for _, r := range v.rules {
		text = append(r.appendTo(text), ' ')
	}
	return string(text[:len(text)-1])
}

// cancelInterval is the networks between checks of the context. It spreads the cost of a check over small networks;
// the analysis of a large one checks for itself.
const cancelInterval = 256

// Run measures the networks from first up to end, on one goroutine if they are small. It calls each for every one,
// unless that is nil.
func (c *Census) Run(ctx context.Context, first, end uint64, each func(*Visit) error) (*Tally, error) {
	if _, err := c.Networks(); err != nil {
		return nil, err
	}
	tally := c.NewTally()
	choose := c.chooser()
	visit := &Visit{family: c.Family, rules: make([]rule, c.neurons)}
	measure := c.newMeasurer(each != nil)
	for visit.Number = first; visit.Number < end; visit.Number++ {
		if visit.Number%cancelInterval == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		visit.Class = choose(visit.Number, visit.rules)
		err := measure(ctx, visit)
		if err == nil && each != nil {
			err = each(visit)
		}
		if err != nil {
			return nil, err
		}
		tally.add(&visit.Outcome)
	}
	return tally, nil
}

// chooser returns a function that sets the rules of a network by its number alone.
func (c *Census) chooser() func(number uint64, rules []rule) (class int) {
	if c.Samples == 0 {
		return func(number uint64, rules []rule) int { return c.member(number, nil, rules) }
	}
	source := new(rand.PCG)
	random := rand.New(source)
	return func(number uint64, rules []rule) int {
		source.Seed(c.Seed, number)
		source.Seed(source.Uint64(), source.Uint64()) // scrambles it, so that neighbouring numbers start far apart
		return c.member(number, random, rules)
	}
}

// revisit returns a measured network's rules.
func (c *Census) revisit(o Outcome) *Visit {
	v := &Visit{Outcome: o, family: c.Family, rules: make([]rule, c.neurons)}
	c.chooser()(o.Number, v.rules)
	return v
}

// Describe spells a measured network on one line.
func (c *Census) Describe(o Outcome) string { return c.revisit(o).Describe() }

// Network returns a measured network, with its main orbit declared. There is a name for each neuron.
func (c *Census) Network(o Outcome, name string, neurons []string) *network.Network {
	mode := newMode(c.revisit(o).rules)
	if o.Main.Period <= maxDeclared {
		state := network.FromBits(c.neurons, uint64(o.Main.First))
		for range o.Main.Period {
			mode.Orbit = append(mode.Orbit, state)
			state = mode.Step(state)
		}
	}
	return &network.Network{Name: name, Neurons: neurons, Modes: []network.Mode{mode}}
}

// maxDeclared is the longest period that is written out in a network. It keeps the file small.
const maxDeclared = 4096
