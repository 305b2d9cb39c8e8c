package orbit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/network"
)

// none is a packed state that no network has.
const none = ^uint64(0)

// survey is the exhaustive analysis of one mode. It has three engines, for different shapes of state graph.
type survey struct {
	task
	pinned uint64 // the least state of the declared orbit, or none
}

var errSpread = fmt.Errorf("its paths neither merge quickly nor form a permutation, and such a network is limited to %d nodes or to %d states after some steps; fix some nodes, or search by SAT",
	maxTableNeurons, largeAtlas)

func (t task) exhaust(ctx context.Context) (Mode, error) {
	s := survey{t, none}
	for _, state := range t.declared {
		s.pinned = min(s.pinned, state.Bits())
	}
	found, err := s.cycles(ctx)
	if err != nil && ctx.Err() == nil {
		return Mode{}, err
	}
	mode := Mode{Method: Exhaustive, Finished: err == nil, Count: found.count}
	for _, c := range found.best() {
		a := Attractor{Period: int(c.period), States: []network.State{network.FromBits(t.step.Inputs, c.least)}}
		if c.least == s.pinned {
			a.States[0] = t.declared[0]
		}
		if mode.Finished {
			a.Basin, a.MaxTransient, a.Transients = c.basin, c.longest, c.transients
		}
		mode.Attractors = append(mode.Attractors, a)
	}
	t.spell(mode.Attractors)
	return mode, nil
}

// cycles picks the engine. If the context ends, the list has the cycles that were found by then.
func (s survey) cycles(ctx context.Context) (*shortlist, error) {
	n := s.step.Inputs
	if n < minLeapNeurons {
		return s.tabulate(ctx)
	}
	if s.isPermutation(ctx) {
		return s.elect(ctx)
	}
	found, err := s.leap(ctx, false)
	switch {
	case err != errSpread:
		return found, err
	case n <= maxTableNeurons:
		return s.tabulate(ctx)
	}
	return s.leap(ctx, true)
}

// cycle is an attractor as the engines find it.
type cycle struct {
	least         uint64 // its smallest packed state, which names it
	period, basin uint64
	longest       int
	transients    []uint64
}

// add counts states at a transient.
func (c *cycle) add(transient int, states uint64) {
	c.basin, c.longest = c.basin+states, max(c.longest, transient)
	transient = min(transient, MaxTransients-1)
	if missing := transient + 1 - len(c.transients); missing > 0 {
		c.transients = append(c.transients, make([]uint64, missing)...)
	}
	c.transients[transient] += states
}

// shortlist counts cycles, and keeps those that are to be listed.
type shortlist struct {
	count  uint64
	cycles []cycle
	most   int
	pinned uint64
	full   bool // the first most cycles are in order, and any that is to be listed comes before the last of them
}

func (s survey) newShortlist() *shortlist { return &shortlist{most: s.list, pinned: s.pinned} }

func (l *shortlist) order(a, b cycle) int {
	switch {
	case a.least == b.least:
		return 0
	case a.least == l.pinned:
		return -1
	case b.least == l.pinned:
		return 1
	}
	return cmp.Or(cmp.Compare(b.basin, a.basin), cmp.Compare(a.least, b.least))
}

// wants is a quick test that fails for most of the cycles that add would only count.
func (l *shortlist) wants(least, basin uint64) bool {
	if !l.full || least == l.pinned {
		return true
	}
	last := &l.cycles[l.most-1]
	return basin > last.basin || basin == last.basin && least < last.least
}

func (l *shortlist) add(c cycle) {
	if l.count++; l.wants(c.least, c.basin) {
		if l.cycles = append(l.cycles, c); len(l.cycles)/2 >= l.most {
			l.best()
			l.full = true
		}
	}
}

func (l *shortlist) merge(other *shortlist) {
	for _, c := range other.cycles {
		l.add(c)
	}
	l.count += other.count - uint64(len(other.cycles))
}

// best returns the cycles that are to be listed, in order.
func (l *shortlist) best() []cycle {
	slices.SortFunc(l.cycles, l.order)
	l.cycles = l.cycles[:min(len(l.cycles), l.most)]
	return l.cycles
}

// batches is the number of batches that hold all states of n neurons.
func batches(n int) uint64 { return 1 << max(n-bitslice.LaneBits, 0) }

// golden is an odd multiplier that scatters neighbouring numbers.
const golden = 0x9E3779B97F4A7C15
