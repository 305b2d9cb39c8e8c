package orbit

import (
	"cmp"
	"context"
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

func (t task) exhaust(ctx context.Context) Mode {
	s := survey{t, none}
	for _, state := range t.declared {
		s.pinned = min(s.pinned, state.Bits())
	}
	found, err := s.cycles(ctx)
	mode := Mode{Method: Exhaustive, Finished: err == nil, Count: found.count}
	if err != nil {
		mode.StoppedBy = cmp.Or(stopOf(ctx), MemoryLimit)
	}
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
	return mode
}

// cycles picks the engine. If the context ends, or none has enough memory, the list has the cycles found by then.
func (s survey) cycles(ctx context.Context) (*shortlist, error) {
	n := s.step.Inputs
	if n < minLeapNeurons {
		return s.tabulate(ctx)
	}
	if err := ctx.Err(); err != nil {
		return s.newShortlist(), err
	}
	if s.isPermutation(ctx) {
		return s.elect(ctx)
	}
	found, err := s.leap(ctx, false)
	switch {
	case err != ErrMemory:
		return found, err
	case n <= maxTableNeurons && tableBytes(n) <= s.memory:
		return s.tabulate(ctx)
	}
	return s.leap(ctx, true)
}

// cycle is an attractor as the engines find it.
type cycle struct {
	least         uint64 // its smallest packed state, which names it
	period, basin uint64
	direct        uint64 // the states whose next state is on it
	longest       int
	transients    []uint64
}

// add counts states at a transient.
func (c *cycle) add(transient int, states uint64) {
	c.basin, c.longest = c.basin+states, max(c.longest, transient)
	if transient <= 1 {
		c.direct += states
	}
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

func (s survey) newShortlist() *shortlist { return &shortlist{most: s.listable(), pinned: s.pinned} }

func (l *shortlist) order(a, b cycle) int {
	switch {
	case a.least == b.least:
		return 0
	case a.least == l.pinned:
		return -1
	case b.least == l.pinned:
		return 1
	}
	// Names come last, so that the first cycle has the same measures however the neurons are numbered.
	return cmp.Or(cmp.Compare(b.basin, a.basin), cmp.Compare(b.period, a.period), cmp.Compare(b.direct, a.direct),
		cmp.Compare(a.longest, b.longest), cmp.Compare(a.least, b.least))
}

// wants reports whether a cycle could be among those that are listed.
func (l *shortlist) wants(c *cycle) bool {
	if !l.full || c.least == l.pinned {
		return true
	}
	last := &l.cycles[l.most-1]
	if c.basin != last.basin {
		return c.basin > last.basin
	}
	if c.period == c.basin && last.period == last.basin { // as in a permutation, where this is the inner loop
		return c.least < last.least
	}
	return l.order(*c, *last) < 0
}

func (l *shortlist) add(c cycle) {
	l.count++
	if !l.wants(&c) {
		return
	}
	l.cycles = append(l.cycles, c)
	if len(l.cycles)/2 >= l.most {
		l.best()
		l.full = true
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
