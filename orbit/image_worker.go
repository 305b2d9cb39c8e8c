package orbit

import (
	"cmp"
	"context"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
)

// imageWorker is one core's share of the work, at one stride.
type imageWorker struct {
	neurons, stride int
	image           *bitslice.Machine // takes a state to its image
	meeting         *bitslice.Machine // counts the steps until a state meets its partner
	cache           *stateCache
	batches         int
	block           bitslice.Block

	// The states that arrived early, their partners and their weights, until there are enough to fill the lanes.
	early, partners, weights [2 * bitslice.Lanes]uint64
	waiting                  int
}

func (e enumeration) newImageWorker(p partition, stride, capacity int, memory Memory) *imageWorker {
	n := e.step.Inputs
	image, x := logic.New(n)
	image.Outputs = image.Iterate(e.step, p.neurons(x), stride)

	// This takes a state, and its partner after one step. It counts the steps for which they are apart.
	meeting, inputs := logic.New(2 * n)
	x, partner := p.neurons(inputs[:n]), inputs[n:]
	var apart []logic.Signal
	for range stride - 1 {
		x = meeting.Apply(e.step, x)
		apart = append(apart, meeting.Differ(x, partner))
		partner = meeting.Apply(e.step, partner)
	}
	meeting.Outputs = meeting.Count(apart)

	return &imageWorker{
		neurons: n,
		stride:  stride,
		image:   e.kernel.Compile(image),
		meeting: e.kernel.Compile(meeting),
		cache:   newStateCache(e.step, stride, capacity, memory),
	}
}

// tooShort reports whether resolving new images, one state at a time, costs more than a longer stride would.
func (w *imageWorker) tooShort() bool {
	// The transient states that may be resolved: some while the cache warms up, and then a few for each batch.
	const atFirst, perBatch = 1 << 15, 16
	allowed := min(atFirst+perBatch*w.batches, w.cache.capacity/2)
	return w.stride < maxStride && w.cache.offCycle > allowed
}

// run counts one batch of states. Each lane of a group stands for as many states as the group's weight.
func (w *imageWorker) run(ctx context.Context, bases, weights [bitslice.Groups]uint64) error {
	w.batches++
	w.image.Enumerate(&bases)
	w.image.Run()
	w.image.Store(0, &w.block)
	for group, weight := range weights {
		images := (*groupBlock)(w.block[group*len(groupBlock{}):])
		var partners groupBlock
		lane := w.cache.countHits(images, &partners, weight, 0)
		for lane < len(images) {
			if !w.cache.resolve(ctx, images[lane]) {
				return cmp.Or(ctx.Err(), ErrMemory)
			}
			lane = w.cache.countHits(images, &partners, weight, lane)
		}
		if w.stride > 1 && weight > 0 {
			w.queueEarly(&partners, bases[group], weight)
		}
	}
	if w.waiting >= bitslice.Lanes {
		w.measureEarly(bitslice.Lanes)
	}
	return nil
}

// groupBlock holds a packed state for each lane of one group.
type groupBlock [1 << bitslice.GroupBits]uint64

// countHits counts the images from a lane on, and notes their partners. It stops at the first image that is in neither
// of the two entries where its hash points, and returns that lane. This is the engine's inner loop: the mask and the
// unsigned comparison spare the compiler's checks.
func (c *stateCache) countHits(images, partners *groupBlock, weight uint64, lane int) int {
	entries, shift := c.entries, c.shift&63
	for ; uint(lane) < uint(len(images)); lane++ {
		state := images[lane]
		i := hash(state) >> shift
		entry := &entries[i]
		if entry.state != state {
			entry = &entries[i+1]
			if entry.state != state {
				break
			}
		}
		entry.hits += weight
		partners[lane] = entry.partner
	}
	return lane
}

// queueEarly queues the states of a group that arrived early. It writes every lane, and advances only if the top bit
// of the partner is set, which avoids a branch that cannot be predicted.
func (w *imageWorker) queueEarly(partners *groupBlock, base, weight uint64) {
	const size = uint(len(w.early))
	waiting := uint(w.waiting)
	for lane, partner := range partners {
		w.early[waiting%size] = base + uint64(lane)
		w.partners[waiting%size] = partner
		waiting += uint(partner >> 63)
	}
	for ; w.waiting < int(waiting); w.waiting++ {
		w.weights[w.waiting] = weight
	}
}

// measureEarly finds the transients of the last count states that arrived early.
func (w *imageWorker) measureEarly(count int) {
	w.waiting -= count
	partners := w.partners[w.waiting:]
	w.meeting.Load(0, w.neurons, (*bitslice.Block)(w.early[w.waiting:]))
	copy(w.block[:], partners)
	w.meeting.Load(w.neurons, w.neurons, &w.block)
	w.meeting.Run()
	w.meeting.Store(0, &w.block)
	for lane, apart := range w.block[:count] {
		w.cache.arrivals[cycleOf(partners[lane])*w.stride+int(apart)] += w.weights[w.waiting+lane]
	}
}

// finish returns the cycles that this worker met. Their basins count only the states that it was given.
func (w *imageWorker) finish() []cycle {
	if w.waiting > 0 {
		w.measureEarly(w.waiting)
	}
	cycles := w.cache.cycles
	for i, states := range w.cache.arrivals {
		if states > 0 {
			cycles[i/w.stride].add(1+i%w.stride, states)
		}
	}
	for _, entry := range w.cache.entries {
		if entry.hits > 0 && (entry.depth > 0 || w.stride == 1) {
			cycles[entry.cycle].add(w.stride+int(entry.depth), entry.hits)
		}
	}
	return cycles
}
