package orbit

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"sync"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/parallel"
)

// The image engine needs no memory for each state. Paths merge quickly in most networks, so the image of the state
// space under a few steps (the stride) is small. The engine takes every state that many steps in the vector kernel,
// and looks up only its image, in a cache of the states that remain.
//
// If the image is transient, the state's transient is the stride plus the image's. If the image is on a cycle, the
// state "arrived early", at some step of the stride. It is then run again beside its partner, the state of the cycle
// that has the same image, and the step at which the two meet is its transient.

const (
	minImageNeurons = 16  // below this byTable is faster
	maxStride       = 256 // bounds the size of the unrolled circuits
	// imageBatchesPerShare is batchesPerShare for this engine, in which a batch is several steps of work.
	imageBatchesPerShare = 8
)

// cachePlan says how byImage divides its memory.
type cachePlan int

const (
	cachePerCore  cachePlan = iota
	oneLargeCache           // on one core, as the last resort
)

// The most states in a cache under each plan. When half full, the hash tables take 64 MiB and 1 GiB. A network
// that overflows the first merges slowly, and is better left to byTable if that fits.
const (
	coreCacheStates  = 1 << 20
	largeCacheStates = 1 << 24
)

// byImage is the image engine. It returns ErrMemory if the states that remain do not fit in a cache.
func (e enumeration) byImage(ctx context.Context, plan cachePlan) (*shortlist, error) {
	p := newPartition(e.step)
	stride := e.firstStride()
	jobs := (p.groups() + bitslice.Groups - 1) / bitslice.Groups
	capacity := min(coreCacheStates, 1<<(e.step.Inputs-2)) // past a quarter of all states, byTable takes less memory
	memory := e.memory / Memory(runtime.GOMAXPROCS(0))
	var (
		lock, alone sync.Mutex
		cycles      = map[uint64]*cycle{}
	)
	if plan == oneLargeCache {
		capacity, memory = largeCacheStates, e.memory
	}
	collect := func(w *imageWorker) {
		lock.Lock()
		defer lock.Unlock()
		for _, c := range w.finish() {
			if cycles[c.least] == nil {
				cycles[c.least] = &c
			} else {
				cycles[c.least].merge(c)
			}
		}
	}
	err := parallel.Share(ctx, jobs, imageBatchesPerShare, e.progress, func(jobs iter.Seq[uint64]) error {
		if plan == oneLargeCache { // the first core takes all the work
			alone.Lock()
			defer alone.Unlock()
		}
		w := e.newImageWorker(p, stride, capacity, memory)
		for batch := range jobs {
			if w.tooShort() {
				collect(w)
				w = e.newImageWorker(p, w.stride+1+w.stride/2, capacity, memory) // half as long again
			}
			bases, weights := p.batch(batch)
			if err := w.run(ctx, bases, weights); err != nil {
				return err
			}
		}
		collect(w)
		return nil
	})
	found := e.newShortlist()
	for _, c := range cycles {
		if err == nil {
			// A stride is at least one step, so the cycle's own states were counted with a transient of 1.
			c.transients[0] = c.period
			c.transients[1] -= c.period
			if c.basin == c.period {
				c.transients = c.transients[:1]
				c.longest = 0
			}
		}
		found.add(*c)
	}
	return found, err
}

// firstStride picks a stride after which a sample of states has mostly merged. It affects speed only: a longer stride
// costs more gates for every state, and a shorter one more misses in the cache.
func (e enumeration) firstStride() int {
	const (
		longest = 32                 // a worker lengthens its stride later if it has to
		merged  = bitslice.Lanes / 4 // so few distinct states are enough to stop
		minGain = 16                 // a longer stride must leave 1/minGain fewer
	)
	machine := e.kernel.Compile(e.step)
	random := rand.New(rand.NewPCG(1, 1))
	states := new(bitslice.Block)
	for lane := range states {
		states[lane] = random.Uint64()
	}
	best, fewest := 1, bitslice.Lanes
	for stride := 1; stride <= longest && fewest > merged; stride++ {
		machine.Load(0, e.step.Inputs, states)
		machine.Run()
		machine.Store(0, states)
		var seen [1 << 10]uint64 // a bit for each 16-bit hash, to count distinct states roughly
		for _, state := range states {
			h := hash(state) >> 48
			seen[h/64] |= 1 << (h % 64)
		}
		distinct := 0
		for _, word := range seen {
			distinct += bits.OnesCount64(word)
		}
		if distinct < fewest-fewest/minGain {
			best, fewest = stride, distinct
		}
	}
	return best
}
