package orbit

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"runtime"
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

// The most states in each core's atlas, and in the one large atlas that is the last resort.
const (
	coreAtlas  = 1 << 20
	largeAtlas = 1 << 24
)

// leap returns ErrMemory if the states that remain do not fit in an atlas.
func (s survey) leap(ctx context.Context, lastResort bool) (*shortlist, error) {
	p, length := newPartition(s.step), s.firstLeap()
	jobs := (p.groups() + bitslice.Groups - 1) / bitslice.Groups
	capacity, memory := min(coreAtlas, 1<<(s.step.Inputs-2)), s.memory/Memory(runtime.GOMAXPROCS(0))
	var (
		lock, alone sync.Mutex
		cycles      = map[uint64]*cycle{}
	)
	if lastResort {
		capacity, memory = largeAtlas, s.memory
	}
	collect := func(l *leaper) {
		lock.Lock()
		defer lock.Unlock()
		for _, c := range l.finish() {
			if cycles[c.least] == nil {
				cycles[c.least] = &c
			} else {
				cycles[c.least].merge(c)
			}
		}
	}
	err := parallel.Share(ctx, jobs, 8, s.progress, func(jobs iter.Seq[uint64]) error {
		if lastResort { // the first core takes all the work
			alone.Lock()
			defer alone.Unlock()
		}
		l := s.newLeaper(p, length, capacity, memory)
		for batch := range jobs {
			if l.tooShort() {
				collect(l)
				l = s.newLeaper(p, l.length+1+l.length/2, capacity, memory)
			}
			bases, weights := p.batch(batch)
			if err := l.run(ctx, bases, weights); err != nil {
				return err
			}
		}
		collect(l)
		return nil
	})
	found := s.newShortlist()
	for _, c := range cycles {
		if err == nil { // a leap is at least one step, so it counted the cycle's own states as arriving after one
			if c.transients[0], c.transients[1] = c.period, c.transients[1]-c.period; c.basin == c.period {
				c.transients, c.longest = c.transients[:1], 0
			}
		}
		found.add(*c)
	}
	return found, err
}

func (c *cycle) merge(other cycle) {
	for transient, states := range other.transients {
		c.add(transient, states)
	}
	c.longest = max(c.longest, other.longest)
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
		machine.Store(0, states)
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

	// The states that arrived early, their twins and their weights, until there are enough to fill the lanes.
	early, twins, weights [2 * bitslice.Lanes]uint64
	waiting               int
}

func (s survey) newLeaper(p partition, length, capacity int, memory Memory) *leaper {
	n := s.step.Inputs
	jump, x := logic.New(n)
	jump.Outputs = jump.Iterate(s.step, p.neurons(x), length)

	// The race takes a state, and its twin as it is after one step. It counts the steps for which they are apart.
	race, inputs := logic.New(2 * n)
	x, twin := p.neurons(inputs[:n]), inputs[n:]
	var apart []logic.Signal
	for range length - 1 {
		x = race.Apply(s.step, x)
		apart = append(apart, race.Differ(x, twin))
		twin = race.Apply(s.step, twin)
	}
	race.Outputs = race.Count(apart)

	return &leaper{neurons: n, length: length, jump: s.kernel.Compile(jump), race: s.kernel.Compile(race), atlas: newAtlas(s.step, length, capacity, memory)}
}

// tooShort reports whether charting new landing places costs more than a longer leap would.
func (l *leaper) tooShort() bool {
	return l.length < maxLeap && l.atlas.offCycle > min(1<<15+16*l.batches, l.atlas.capacity/2)
}

func (l *leaper) run(ctx context.Context, bases, weights [bitslice.Groups]uint64) error {
	l.batches++
	l.jump.Enumerate(&bases)
	l.jump.Run()
	l.jump.Store(0, &l.block)
	for group, weight := range weights {
		landed, base := (*groupBlock)(l.block[group*len(groupBlock{}):]), bases[group]
		var twins groupBlock
		for lane := l.atlas.tally(landed, &twins, weight, 0); lane < len(landed); lane = l.atlas.tally(landed, &twins, weight, lane) {
			if !l.atlas.chart(ctx, landed[lane]) {
				return cmp.Or(ctx.Err(), ErrMemory)
			}
		}
		if l.length > 1 && weight > 0 {
			l.queueEarly(&twins, base, weight)
		}
	}
	if l.waiting >= bitslice.Lanes {
		l.raceEarly(bitslice.Lanes)
	}
	return nil
}

type groupBlock [1 << bitslice.GroupBits]uint64

// tally counts the landings from a lane on and notes their twins. It returns the first lane that is not at hand.
func (a *atlas) tally(landed, twins *groupBlock, weight uint64, lane int) int {
	sites, shift := a.sites, a.shift&63
	for ; uint(lane) < uint(len(landed)); lane++ {
		state := landed[lane]
		i := hash(state) >> shift
		site := &sites[i]
		if site.state != state {
			if site = &sites[i+1]; site.state != state {
				break
			}
		}
		site.landings += weight
		twins[lane] = site.twin
	}
	return lane
}

// queueEarly writes every lane and advances only for a twin, which avoids a branch that cannot be predicted.
func (l *leaper) queueEarly(twins *groupBlock, base, weight uint64) {
	const size = uint(len(l.early))
	waiting := uint(l.waiting)
	for lane, twin := range twins {
		l.early[waiting%size], l.twins[waiting%size] = base+uint64(lane), twin
		waiting += uint(twin >> 63)
	}
	for ; l.waiting < int(waiting); l.waiting++ {
		l.weights[l.waiting] = weight
	}
}

// raceEarly finds the transients of the last count states that arrived early.
func (l *leaper) raceEarly(count int) {
	l.waiting -= count
	twins := l.twins[l.waiting:]
	l.race.Load(0, l.neurons, (*bitslice.Block)(l.early[l.waiting:]))
	copy(l.block[:], twins)
	l.race.Load(l.neurons, l.neurons, &l.block)
	l.race.Run()
	l.race.Store(0, &l.block)
	for lane, apart := range l.block[:count] {
		l.atlas.arrivals[cycleOf(twins[lane])*l.length+int(apart)] += l.weights[l.waiting+lane]
	}
}

// finish returns the cycles that this leaper met. Their transients count its states.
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
