package orbit

import (
	"context"
	"errors"
	"iter"
	"math/bits"
	"math/rand/v2"
	"sync"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/parallel"
)

// The leap engine needs no memory for each state. Paths merge quickly in most networks, so it takes every state
// several steps in the vector kernel, and looks up only where it lands, in a small atlas of the states that remain.
//
// A state that lands off a cycle has a transient of the leap plus what is left. One that lands on a cycle arrived
// early, at some step of the leap. It is run again beside its twin, the state of the cycle that lands in the same
// place, and the step at which the two meet is its transient.

const (
	minLeapNeurons = 16 // below this the table is faster
	maxLeap        = 256
)

var errSpread = errors.New("its paths merge too little")

// leap returns all cycles, or errSpread if the states that remain do not fit in an atlas.
func (s survey) leap(ctx context.Context) ([]cycle, error) {
	length := s.firstLeap()
	var (
		lock  sync.Mutex
		found = map[uint64]*cycle{}
	)
	collect := func(l *leaper) {
		cycles := l.finish()
		lock.Lock()
		defer lock.Unlock()
		for _, c := range cycles {
			if found[c.least] == nil {
				found[c.least] = &cycle{least: c.least, transients: []uint64{c.transients[0]}}
			}
			for transient := 1; transient < len(c.transients); transient++ {
				found[c.least].add(transient, c.transients[transient])
			}
		}
	}
	err := parallel.Share(ctx, batches(s.step.Inputs), 8, func(jobs iter.Seq[uint64]) error {
		l := s.newLeaper(length)
		for batch := range jobs {
			if l.tooShort() {
				if l.length >= maxLeap {
					return errSpread
				}
				collect(l)
				l = s.newLeaper(l.length + 1 + l.length/2)
			}
			if err := l.run(batch); err != nil {
				return err
			}
		}
		collect(l)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var cycles []cycle
	for _, c := range found {
		// A leap is at least one step, so it counted the cycle's own states as arriving after one.
		if c.transients[1] -= c.transients[0]; c.transients[1] == 0 {
			c.transients = c.transients[:1]
		}
		cycles = append(cycles, *c)
	}
	return cycles, nil
}

// firstLeap picks a length after which a sample of states has mostly merged. It affects speed only.
func (s survey) firstLeap() int {
	machine := s.kernel.Compile(s.step)
	random := rand.New(rand.NewPCG(1, 1))
	states := new(bitslice.Block)
	for lane := range states {
		states[lane] = random.Uint64()
	}
	best, fewest := 1, bitslice.Lanes
	for length := 1; length <= 32 && fewest > bitslice.Lanes/4; length++ {
		machine.Load(0, s.step.Inputs, states)
		machine.Run()
		machine.Store(states)
		var seen [1 << 10]uint64
		for _, state := range states {
			h := hash(state) >> 48
			seen[h/64] |= 1 << (h % 64)
		}
		distinct := 0
		for _, word := range seen {
			distinct += bits.OnesCount64(word)
		}
		if distinct < fewest-fewest/16 {
			best, fewest = length, distinct
		}
	}
	return best
}

// leaper is one core's share of the work, at one length of leap.
type leaper struct {
	neurons, length int
	jump, race      *bitslice.Machine
	atlas           *atlas
	batches         int
	block           bitslice.Block

	// The states that arrived early, and their twins, until there are enough to fill the lanes.
	early, twins [2 * bitslice.Lanes]uint64
	waiting      int
}

func (s survey) newLeaper(length int) *leaper {
	n := s.step.Inputs
	jump, x := logic.New(n)
	jump.Outputs = jump.Iterate(s.step, x, length)

	// The race takes a state, and its twin as it is after one step. It counts the steps for which they are apart.
	race, inputs := logic.New(2 * n)
	x, twin := inputs[:n], inputs[n:]
	var apart []logic.Signal
	for range length - 1 {
		x = race.Apply(s.step, x)
		apart = append(apart, race.Differ(x, twin))
		twin = race.Apply(s.step, twin)
	}
	race.Outputs = race.Count(apart)

	return &leaper{neurons: n, length: length, jump: s.kernel.Compile(jump), race: s.kernel.Compile(race), atlas: newAtlas(s.step, length)}
}

// tooShort reports whether charting new landing places costs more than a longer leap would.
func (l *leaper) tooShort() bool {
	return l.atlas.offCycle > min(1<<15+16*l.batches, l.atlas.capacity/2)
}

func (l *leaper) run(batch uint64) error {
	l.batches++
	l.jump.Enumerate(batch)
	l.jump.Run()
	l.jump.Store(&l.block)
	for lane := l.tally(batch, 0); lane < bitslice.Lanes; lane = l.tally(batch, lane) {
		if !l.atlas.chart(l.block[lane]) {
			return errSpread
		}
	}
	if l.length == 1 {
		l.waiting = 0
	} else if l.waiting >= bitslice.Lanes {
		l.raceEarly(bitslice.Lanes)
	}
	return nil
}

// tally counts the landings from a lane on, and returns the first lane that the atlas does not have at hand.
func (l *leaper) tally(batch uint64, lane int) int {
	sites, shift, waiting := l.atlas.sites, l.atlas.shift&63, uint(l.waiting)
	first := batch * bitslice.Lanes
	for ; uint(lane) < bitslice.Lanes; lane++ {
		state := l.block[lane]
		i := hash(state) >> shift
		site := &sites[i]
		if site.state != state {
			if site = &sites[i+1]; site.state != state {
				break
			}
		}
		site.landings++
		// Writing always, and advancing only for a twin, avoids a branch that cannot be predicted.
		l.early[waiting%uint(len(l.early))], l.twins[waiting%uint(len(l.twins))] = first+uint64(lane), site.twin
		waiting += uint(site.twin >> 63)
	}
	l.waiting = int(waiting)
	return lane
}

// raceEarly finds the transients of the last count states that arrived early.
func (l *leaper) raceEarly(count int) {
	l.waiting -= count
	twins := l.twins[l.waiting:]
	l.race.Load(0, l.neurons, (*bitslice.Block)(l.early[l.waiting:]))
	copy(l.block[:], twins)
	l.race.Load(l.neurons, l.neurons, &l.block)
	l.race.Run()
	l.race.Store(&l.block)
	for lane, apart := range l.block[:count] {
		l.atlas.arrivals[cycleOf(twins[lane])*l.length+int(apart)]++
	}
}

// finish returns the cycles that this leaper met. Their transients start with the period, and then count its states.
func (l *leaper) finish() []cycle {
	if l.waiting > 0 {
		l.raceEarly(l.waiting)
	}
	cycles := l.atlas.cycles
	for i, states := range l.atlas.arrivals {
		if states > 0 {
			cycles[i/l.length].add(1+i%l.length, states)
		}
	}
	for _, site := range l.atlas.sites {
		if site.landings > 0 && (site.depth > 0 || l.length == 1) {
			cycles[site.cycle].add(l.length+int(site.depth), site.landings)
		}
	}
	return cycles
}
