package orbit

import (
	"context"
	"slices"

	"example.com/ashinami/internal/logic"
)

// stateCache remembers the cycle and the transient of each image that was met, and of the states that follow it.
type stateCache struct {
	next     func(uint64) uint64
	stride   int          // the steps from a state to its image
	entries  []cacheEntry // a hash table, probed linearly
	shift    uint         // takes a hash to an index in the table
	used     int          // how many entries hold a state
	offCycle int          // how many of those states are transient
	capacity int          // in states
	memory   Memory
	cycles   []cycle
	arrivals []uint64 // counts early arrivals, by cycle and then by the step at which they arrive
	path     []uint64 // working space for resolve
}

// cacheEntry is what the cache knows of one state.
type cacheEntry struct {
	state uint64 // none in an empty entry
	hits  uint64 // how many states have this one as their image
	// partner is zero for a transient state. For one on a cycle, the low stateBits bits hold the cycle's state
	// stride-1 steps earlier, the cycle's number is above them, and the top bit is set.
	partner uint64
	cycle   int32 // the cycle's number, or unresolved
	depth   int32 // the transient or, while unresolved, the index in the path
}

const (
	unresolved = -1 // the cycle of a state on the path that is being followed
	stateBits  = ExhaustiveNeurons
	maxCycles  = 1 << (63 - stateBits) // as many as cacheEntry.partner can number
)

// The hash table starts small and doubles when it is half full. While it is small enough for memory not to matter, it
// doubles at a quarter full, so that fewer look-ups miss the two entries that countHits tries.
const (
	initialCacheBits = 12
	smallCache       = 1 << 16
)

// cycleOf returns the cycle's number from a cacheEntry.partner.
func cycleOf(partner uint64) int { return int(partner << 1 >> (stateBits + 1)) }

func newStateCache(step *logic.Circuit, stride, capacity int, memory Memory) *stateCache {
	c := &stateCache{next: step.Evaluator().Bits, stride: stride, capacity: capacity, memory: memory}
	c.resize(initialCacheBits)
	return c
}

// Estimates of memory.
const (
	entryBytes     = 32
	pathBytes      = 16  // for each state of the path, with the copy that is made as it grows
	cycleBytes     = 400 // for each cycle, with its copies in the results
	cycleStepBytes = 32  // for each cycle and step of the stride: the counts of arrivals and of transients
)

// bytes is about the memory that the cache takes, and that its cycles will take when they are gathered.
func (c *stateCache) bytes() Memory {
	perCycle := cycleBytes + cycleStepBytes*c.stride
	return Memory(entryBytes*len(c.entries) + pathBytes*cap(c.path) + len(c.cycles)*perCycle)
}

func (c *stateCache) resize(bits uint) {
	old := c.entries
	size := 1<<bits + 1 // countHits may look one entry past the last hash
	c.entries = slices.Repeat([]cacheEntry{{state: none}}, size)
	c.shift = 64 - bits
	for _, entry := range old {
		if entry.state != none {
			*c.find(entry.state) = entry
		}
	}
}

// find returns the state's entry, or the empty one where it belongs.
func (c *stateCache) find(state uint64) *cacheEntry {
	i := int(hash(state) >> c.shift)
	for c.entries[i].state != state && c.entries[i].state != none {
		i++
		if i == len(c.entries) {
			i = 0
		}
	}
	return &c.entries[i]
}

// resolve follows a state until it meets a known one or closes a cycle, and records every state on the way. It then
// moves the start to the entry that its hash selects, where countHits will find it. It reports false if the cache is
// full, or if the context ends on a long path.
func (c *stateCache) resolve(ctx context.Context, start uint64) bool {
	path, state := c.path[:0], start
	end := c.find(state)
	for ; end.state == none; end = c.find(state) {
		c.used++
		if c.used > c.capacity || c.used%pollEvery == 0 && ctx.Err() != nil {
			return false
		}
		*end = cacheEntry{state: state, cycle: unresolved, depth: int32(len(path))}
		small := len(c.entries) < smallCache
		if c.used*2 > len(c.entries) || small && c.used*4 > len(c.entries) {
			if c.bytes()+2*entryBytes*Memory(len(c.entries)) > c.memory {
				return false
			}
			c.resize(65 - c.shift) // one more bit
		}
		path = append(path, state)
		state = c.next(state)
	}
	c.path = path
	if end.cycle == unresolved { // the path has met itself
		first := end.depth // the index in the path of the cycle's first state
		if len(c.cycles) == maxCycles || c.bytes() > c.memory {
			return false
		}
		c.addCycle(path[first:])
		path = path[:first]
	}
	c.offCycle += len(path)
	for i, state := range path {
		entry := c.find(state)
		entry.cycle = end.cycle
		entry.depth = end.depth + int32(len(path)-i)
	}
	home, found := &c.entries[hash(start)>>c.shift], c.find(start)
	*home, *found = *found, *home
	return true
}

func (c *stateCache) addCycle(states []uint64) {
	number, period := len(c.cycles), len(states)
	c.cycles = append(c.cycles, cycle{least: slices.Min(states), period: uint64(period)})
	c.arrivals = append(c.arrivals, make([]uint64, c.stride)...)
	for i, partner := range states {
		entry := c.find(states[(i+c.stride-1)%period])
		entry.partner = 1<<63 | uint64(number)<<stateBits | partner
		entry.cycle = int32(number)
		entry.depth = 0
	}
}
