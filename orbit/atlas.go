package orbit

import (
	"context"
	"slices"

	"example.com/ashinami/internal/logic"
)

// atlas records the fate of the states that leaps have landed on, and of those after them.
type atlas struct {
	next     func(uint64) uint64
	leap     int
	sites    []site // a hash table, probed linearly
	shift    uint   // takes a hash to a site
	used     int
	offCycle int // how many of those are transient
	capacity int // in states
	memory   Memory
	cycles   []cycle
	arrivals []uint64 // early arrivals, by cycle and then by step of the leap
	path     []uint64
}

// site is what the atlas knows of one state.
type site struct {
	state    uint64 // none in an empty site
	landings uint64
	twin     uint64 // on a cycle: its state leap-1 steps earlier, below the cycle's number and a set top bit
	cycle    int32  // or uncharted, while depth is the state's place on the path
	depth    int32
}

const (
	uncharted = -1
	maxCycles = 1 << (63 - twinBits)
	twinBits  = ExhaustiveNeurons
)

func cycleOf(twin uint64) int { return int(twin << 1 >> (twinBits + 1)) }

func hash(state uint64) uint64 { return state * golden }

func newAtlas(step *logic.Circuit, leap, capacity int, memory Memory) *atlas {
	a := &atlas{next: step.Evaluator().Bits, leap: leap, capacity: capacity, memory: memory}
	a.resize(12)
	return a
}

const siteBytes = 32

// bytes is about the memory that the atlas takes, and that its cycles will when they are gathered.
func (a *atlas) bytes() Memory {
	return Memory(siteBytes*len(a.sites) + 16*cap(a.path) + len(a.cycles)*(400+32*a.leap))
}

func (a *atlas) resize(bits uint) {
	old := a.sites
	a.sites, a.shift = slices.Repeat([]site{{state: none}}, 1<<bits+1), 64-bits
	for _, s := range old {
		if s.state != none {
			*a.find(s.state) = s
		}
	}
}

// find returns the state's site, or the empty one where it belongs.
func (a *atlas) find(state uint64) *site {
	i := int(hash(state) >> a.shift)
	for a.sites[i].state != state && a.sites[i].state != none {
		if i++; i == len(a.sites) {
			i = 0
		}
	}
	return &a.sites[i]
}

// chart makes sure that the state's fate is known and that it is first in its run of sites. It fails when full, or when
// the context ends on a long path.
func (a *atlas) chart(ctx context.Context, start uint64) bool {
	path, state := a.path[:0], start
	end := a.find(state)
	for ; end.state == none; end = a.find(state) {
		a.used++
		if a.used > a.capacity || a.used%pollEvery == 0 && ctx.Err() != nil {
			return false
		}
		*end = site{state: state, cycle: uncharted, depth: int32(len(path))}
		if sparse := len(a.sites) < 1<<16; a.used*2 > len(a.sites) || sparse && a.used*4 > len(a.sites) {
			if a.bytes()+2*siteBytes*Memory(len(a.sites)) > a.memory {
				return false
			}
			a.resize(65 - a.shift)
		}
		path, state = append(path, state), a.next(state)
	}
	if a.path = path; end.cycle == uncharted {
		entry := end.depth
		if len(a.cycles) == maxCycles || a.bytes() > a.memory {
			return false
		}
		a.addCycle(path[entry:])
		path = path[:entry]
	}
	a.offCycle += len(path)
	for i, state := range path {
		s := a.find(state)
		s.cycle, s.depth = end.cycle, end.depth+int32(len(path)-i)
	}
	home, found := &a.sites[hash(start)>>a.shift], a.find(start)
	*home, *found = *found, *home
	return true
}

func (a *atlas) addCycle(states []uint64) {
	number, period := len(a.cycles), len(states)
	a.cycles = append(a.cycles, cycle{least: slices.Min(states), period: uint64(period)})
	a.arrivals = append(a.arrivals, make([]uint64, a.leap)...)
	for i, twin := range states {
		s := a.find(states[(i+a.leap-1)%period])
		s.twin, s.cycle, s.depth = 1<<63|uint64(number)<<twinBits|twin, int32(number), 0
	}
}
