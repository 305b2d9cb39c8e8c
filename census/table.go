package census

import (
	"crypto/subtle"
	"encoding/binary"
)

// maxTableNeurons is the size up to which a table is faster than package orbit, which has more to set up.
const maxTableNeurons = 12

// table holds the successor of every state. A census changes few rules from one network to the next, so it swaps
// those neurons' columns and leaves the others.
type table struct {
	next    []byte     // two bytes for each state
	current []*column  // for each neuron
	recent  [][]column // for each neuron, by a hash of the rule
	rows    []uint8
	nodes   []node
	queue   []uint16
	orbits  []Orbit
}

// column is a neuron's part of every successor.
type column struct {
	rule rule
	next []byte
}

// node is a state with the tree of those that lead to it, as four counts of 16 bits.
type node uint64

const (
	waiting = 16 * iota // the states whose successor it is, less those that have been folded in
	sources             // all of those
	below               // the other states in its tree
	height
)

func (n node) count(field int) uint32 { return uint32(uint16(n >> field)) }

// ready is 1 if nothing is waiting. It has no branch, which would go either way at random.
func (n node) ready() int { return int((n.count(waiting) - 1) >> 31) }

const recentBits = 6

func newTable(neurons int) *table {
	states := 1 << neurons
	t := &table{next: make([]byte, 2*states), rows: make([]uint8, states), nodes: make([]node, states), queue: make([]uint16, states+1)}
	for range neurons {
		t.current, t.recent = append(t.current, &column{}), append(t.recent, make([]column, 1<<recentBits))
	}
	return t
}

func (t *table) successor(state uint16) uint16 {
	return binary.LittleEndian.Uint16(t.next[2*int(state):])
}

func (t *table) wire(rules []rule) {
	for i := range rules {
		r, old := &rules[i], t.current[i]
		if old.rule == *r {
			continue
		}
		subtle.XORBytes(t.next, t.next, old.next)
		c := &t.recent[i][(r.truth^uint64(r.inputs)<<40)*0x9E3779B97F4A7C15>>(64-recentBits)]
		if c.rule != *r {
			t.tabulate(c, i, *r)
		}
		subtle.XORBytes(t.next, t.next, c.next)
		t.current[i] = c
	}
}

func (t *table) tabulate(c *column, neuron int, r rule) {
	if c.rule = r; c.next == nil {
		c.next = make([]byte, len(t.next))
	}
	for half := 1; half < len(t.rows); half *= 2 {
		bit, upper := uint8(r.row(uint32(half))), t.rows[half:2*half]
		for state, row := range t.rows[:len(upper)] {
			upper[state] = row | bit
		}
	}
	next := c.next
	for state, row := range t.rows {
		binary.LittleEndian.PutUint16(next[2*state:], uint16(r.truth>>(row&63)&1)<<(neuron&15))
	}
}

// settle folds each state that nothing leads to any more into its successor, leaves first. The cycles remain.
func (t *table) settle() []Orbit {
	nodes, queue := t.nodes, t.queue
	clear(nodes)
	for state := range nodes {
		nodes[t.successor(uint16(state))] += 1<<waiting | 1<<sources
	}
	end := 0
	for state, n := range nodes {
		queue[end] = uint16(state)
		end += n.ready()
	}
	for start := 0; start < end; {
		layer := queue[start:end] // all of one height
		start = end
		for _, state := range layer {
			to, tree := t.successor(state), nodes[state]>>below<<below
			into := nodes[to]&(1<<height-1) + tree + (1<<below | 1<<height) - 1<<waiting
			nodes[to], queue[end] = into, to
			end += into.ready()
		}
	}
	t.orbits = t.orbits[:0]
	for state, left := 0, len(nodes)-end; left > 0; state++ {
		var period, basin, direct, transient uint32
		for at := uint16(state); nodes[at].count(waiting) != 0; at = t.successor(at) {
			n := nodes[at]
			period, basin, direct, transient = period+1, basin+1+n.count(below), direct+n.count(sources), max(transient, n.count(height))
			nodes[at] = 0
		}
		if period > 0 {
			t.orbits, left = append(t.orbits, Orbit{uint32(state), period, basin, direct, transient}), left-int(period)
		}
	}
	return t.orbits
}
