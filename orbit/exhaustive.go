package orbit

import (
	"cmp"
	"context"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/network"
)

// none is a packed state that no network has.
const none = ^uint64(0)

// enumeration is the exhaustive analysis of one mode. It has three engines, for different shapes of state graph:
// byPermutation if no paths merge, byImage if they merge quickly, and byTable for any that fits in memory.
type enumeration struct {
	task
	declaredLeast uint64 // the least state of the declared orbit, or none
}

func (t task) enumerate(ctx context.Context) Mode {
	e := enumeration{t, none}
	for _, state := range t.declared {
		e.declaredLeast = min(e.declaredLeast, state.Bits())
	}
	found, err := e.cycles(ctx)
	mode := Mode{Method: Exhaustive, Finished: err == nil, Count: found.count}
	if err != nil {
		mode.StoppedBy = cmp.Or(stopOf(ctx), MemoryLimit)
	}
	for _, c := range found.best() {
		a := Attractor{Period: int(c.period), States: []network.State{network.FromBits(t.step.Inputs, c.least)}}
		if c.least == e.declaredLeast {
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
func (e enumeration) cycles(ctx context.Context) (*shortlist, error) {
	n := e.step.Inputs
	if n < minImageNeurons {
		return e.byTable(ctx)
	}
	if err := ctx.Err(); err != nil {
		return e.newShortlist(), err
	}
	if e.isPermutation(ctx) {
		return e.byPermutation(ctx)
	}
	found, err := e.byImage(ctx, cachePerCore)
	switch {
	case err != ErrMemory:
		return found, err
	case n <= maxTableNeurons && tableBytes(n) <= e.memory:
		return e.byTable(ctx)
	}
	return e.byImage(ctx, oneLargeCache)
}

// batches is the number of batches that hold all states of n neurons.
func batches(n int) uint64 { return 1 << max(n-bitslice.LaneBits, 0) }

// golden is 2^64 over the golden ratio. Multiplying by it scatters neighbouring numbers and, as it is odd, permutes
// the numbers below any power of two.
const golden = 0x9E3779B97F4A7C15

// hash is Fibonacci hashing. The high bits are the well-mixed ones.
func hash(state uint64) uint64 { return state * golden }
