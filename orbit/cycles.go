package orbit

import (
	"cmp"
	"slices"
)

// cycle is an attractor as the engines find it.
type cycle struct {
	least         uint64 // its smallest packed state, which identifies it
	period, basin uint64
	direct        uint64 // the states whose next state is on it
	longest       int
	transients    []uint64
}

// add adds to the basin so many states that have the given transient.
func (c *cycle) add(transient int, states uint64) {
	c.basin += states
	c.longest = max(c.longest, transient)
	if transient <= 1 {
		c.direct += states
	}
	transient = min(transient, MaxTransients-1)
	if missing := transient + 1 - len(c.transients); missing > 0 {
		c.transients = append(c.transients, make([]uint64, missing)...)
	}
	c.transients[transient] += states
}

// merge adds the counts that another worker made for the same cycle.
func (c *cycle) merge(other cycle) {
	for transient, states := range other.transients {
		c.add(transient, states)
	}
	c.longest = max(c.longest, other.longest)
}

// shortlist counts cycles, and keeps those that are to be listed.
type shortlist struct {
	count         uint64
	cycles        []cycle
	most          int    // how many are to be listed
	declaredLeast uint64 // the least state of the declared orbit, which ranks first, or none
	full          bool   // cycles[:most] is sorted, so a cycle that ranks after cycles[most-1] can be dropped
}

func (e enumeration) newShortlist() *shortlist {
	return &shortlist{most: e.listable(), declaredLeast: e.declaredLeast}
}

func (l *shortlist) order(a, b cycle) int {
	switch {
	case a.least == b.least:
		return 0
	case a.least == l.declaredLeast:
		return -1
	case b.least == l.declaredLeast:
		return 1
	}
	// The least state only breaks ties, so the first cycle has the same measures however the neurons are numbered.
	return cmp.Or(cmp.Compare(b.basin, a.basin), cmp.Compare(b.period, a.period), cmp.Compare(b.direct, a.direct),
		cmp.Compare(a.longest, b.longest), cmp.Compare(a.least, b.least))
}

// wants reports whether a cycle could be among those that are listed.
func (l *shortlist) wants(c *cycle) bool {
	if !l.full || c.least == l.declaredLeast {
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
	if len(l.cycles)/2 >= l.most { // sorting only when the list has doubled keeps the cost per cycle low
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
