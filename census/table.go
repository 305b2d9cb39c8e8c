package census

import (
	"crypto/subtle"
	"encoding/binary"
)

// maxTableNeurons is the size up to which a table is faster than package orbit, which has more to set up.
// BenchmarkMeasurers compares them.
const maxTableNeurons = 12

// table holds the successor of every state. A census changes few rules from one network to the next, so it swaps
// those neurons' columns and leaves the others.
type table struct {
	next    []byte     // two bytes for each state
	current []*column  // for each neuron
	cache   [][]column // for each neuron, direct-mapped by a hash of the rule
	rows    []uint8    // for each state, its row in the truth table that is being tabulated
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

// The fields of a node, as shifts.
const (
	pending     = 16 * iota // its predecessors that have not been folded in yet
	inDegree                // all its predecessors
	descendants             // the other states in its tree
	height                  // of the tree
)

func (n node) count(field int) uint32 { return uint32(uint16(n >> field)) }

// ready is 1 if nothing is pending. It has no branch, which would go either way at random.
func (n node) ready() int { return int((n.count(pending) - 1) >> 31) }

// cacheBits gives each neuron 64 columns, of up to 8 KiB each. More would save tabulating, and take more memory.
const cacheBits = 6

// cacheSlot hashes a rule by Fibonacci hashing.
func cacheSlot(r *rule) uint64 {
	const golden = 0x9E3779B97F4A7C15 // 2^64 over the golden ratio
	return (r.truth ^ uint64(r.inputs)<<40) * golden >> (64 - cacheBits)
}

func newTable(neurons int) *table {
	states := 1 << neurons
	t := &table{
		next:  make([]byte, 2*states),
		rows:  make([]uint8, states),
		nodes: make([]node, states),
		queue: make([]uint16, states+1), // findOrbits writes one past the end
	}
	for range neurons {
		t.current = append(t.current, &column{})
		t.cache = append(t.cache, make([]column, 1<<cacheBits))
	}
	return t
}

func (t *table) successor(state uint16) uint16 {
	return binary.LittleEndian.Uint16(t.next[2*int(state):])
}

func (t *table) setRules(rules []rule) {
	for i := range rules {
		r, old := &rules[i], t.current[i]
		if old.rule == *r {
			continue
		}
		subtle.XORBytes(t.next, t.next, old.next)
		c := &t.cache[i][cacheSlot(r)]
		if c.rule != *r {
			t.tabulate(c, i, *r)
		}
		subtle.XORBytes(t.next, t.next, c.next)
		t.current[i] = c
	}
}

// tabulate fills a column with a neuron's next value in every state.
func (t *table) tabulate(c *column, neuron int, r rule) {
	c.rule = r
	if c.next == nil {
		c.next = make([]byte, len(t.next))
	}
	for half := 1; half < len(t.rows); half *= 2 {
		bit := uint8(r.row(uint32(half)))
		upper := t.rows[half : 2*half]
		for state, row := range t.rows[:len(upper)] {
			upper[state] = row | bit
		}
	}
	next := c.next
	for state, row := range t.rows { // the masks change nothing, but spare the shifts a range check
		binary.LittleEndian.PutUint16(next[2*state:], uint16(r.truth>>(row&63)&1)<<(neuron&15))
	}
}

// findOrbits removes states of in-degree 0, as in Kahn's topological sort, and adds each one's tree to its successor's.
// The cycles remain. To avoid a branch, a state is always written to the queue, which grows only if it is ready.
func (t *table) findOrbits() []Orbit {
	nodes, queue := t.nodes, t.queue
	clear(nodes)
	for state := range nodes {
		nodes[t.successor(uint16(state))] += 1<<pending | 1<<inDegree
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
			to := t.successor(state)
			tree := nodes[state] >> descendants << descendants // its descendants and height alone
			// The layers rise, so this tree is the tallest yet, and its height replaces the successor's.
			into := nodes[to]&(1<<height-1) + tree + (1<<descendants | 1<<height) - 1<<pending
			nodes[to] = into
			queue[end] = to
			end += into.ready()
		}
	}
	t.orbits = t.orbits[:0]
	for state, left := 0, len(nodes)-end; left > 0; state++ {
		var period, basin, direct, transient uint32
		for at := uint16(state); nodes[at].count(pending) != 0; at = t.successor(at) {
			n := nodes[at]
			period++
			basin += 1 + n.count(descendants)
			direct += n.count(inDegree)
			transient = max(transient, n.count(height))
			nodes[at] = 0
		}
		if period > 0 {
			t.orbits = append(t.orbits, Orbit{uint32(state), period, basin, direct, transient})
			left -= int(period)
		}
	}
	return t.orbits
}
