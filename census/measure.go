package census

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// measurer fills in the orbits of the network that is being visited.
type measurer func(context.Context, *Visit) error

func (f *Family) newMeasurer(listing bool) measurer {
	switch {
	case f.neurons <= maxWordNeurons:
		return f.byEngine(newBitsets(f.neurons))
	case f.neurons <= maxTableNeurons:
		return f.byEngine(newTable(f.neurons))
	}
	return f.byAnalysis(listing)
}

// engine finds the orbits of one small network after another.
type engine interface {
	setRules([]rule)
	successor(state uint16) uint16
	// findOrbits returns every orbit, each from its least state. The next call uses the slice again.
	findOrbits() []Orbit
}

func (f *Family) byEngine(e engine) measurer {
	pack := func(states []network.State) (packed []uint16) {
		for _, state := range states {
			packed = append(packed, uint16(state.Bits()))
		}
		return packed
	}
	stored, from := pack(f.Stored), pack(f.From)
	isStored := make([]bool, 1<<f.neurons)
	for _, state := range stored {
		isStored[state] = true
	}
	return func(_ context.Context, v *Visit) error {
		e.setRules(v.rules)
		v.All = e.findOrbits()
		v.Smooth = from != nil
		for _, state := range from {
			v.Smooth = v.Smooth && isStored[e.successor(state)]
		}
		main := 0
		for i := 1; i < len(v.All); i++ {
			if stored == nil && outranks(&v.All[i], &v.All[main]) || isStored[v.All[i].First] {
				main = i
			}
		}
		v.Orbits = uint32(len(v.All))
		v.Main = v.All[main]
		if stored != nil {
			v.Main.First = uint32(stored[0])
		}
		v.All[main] = v.All[0]
		v.All[0] = v.Main
		return nil
	}
}

// outranks orders orbits as package orbit does: by their measures, and by their states only if all those are equal.
func outranks(a, b *Orbit) bool {
	if a.Basin != b.Basin {
		return a.Basin > b.Basin
	}
	return cmp.Or(
		cmp.Compare(b.Period, a.Period),
		cmp.Compare(b.Direct, a.Direct),
		cmp.Compare(a.Transient, b.Transient),
		cmp.Compare(a.First, b.First),
	) < 0
}

func (f *Family) byAnalysis(listing bool) measurer {
	options := orbit.Options{Method: orbit.Exhaustive, List: 1, Undisturbed: true}
	if listing {
		options.List = orbit.DefaultList
	}
	net := &network.Network{Name: "member", Neurons: Names(f.neurons)}
	return func(ctx context.Context, v *Visit) error {
		mode := newMode(v.rules)
		mode.Orbit = f.Stored
		net.Modes = []network.Mode{mode}
		modes, err := orbit.Analyze(ctx, net, options)
		if err != nil {
			return err
		}
		if !modes[0].Finished {
			return fmt.Errorf("network %d cannot be measured, as %w; use fewer neurons", v.Number+1, orbit.ErrMemory)
		}
		v.All = v.All[:0]
		for _, a := range modes[0].Attractors {
			v.All = append(v.All, Orbit{
				First:     uint32(a.States[0].Bits()),
				Period:    uint32(a.Period),
				Basin:     uint32(a.Basin),
				Direct:    uint32(a.Direct()),
				Transient: uint32(a.MaxTransient),
			})
		}
		missesOrbit := func(step network.State) bool { return !slices.Contains(f.Stored, mode.Step(step)) }
		v.Orbits = uint32(modes[0].Count)
		v.Main = v.All[0]
		v.Smooth = len(f.From) > 0 && !slices.ContainsFunc(f.From, missesOrbit)
		return nil
	}
}

// Names returns the names x1, x2, ... for so many neurons.
func Names(neurons int) []string {
	names := make([]string, neurons)
	for i := range names {
		names[i] = "x" + strconv.Itoa(i+1)
	}
	return names
}
