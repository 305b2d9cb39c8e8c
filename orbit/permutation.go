package orbit

import (
	"context"
	"iter"
	"math/big"
	"sync"
	"sync/atomic"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/parallel"
	"example.com/ashinami/internal/sat"
)

// Under a permutation every state is on a cycle, and none need be stored. States are ranked in a scattered order, and
// the lowest ranks are distinguished points. A walk from each such point to the next measures all the cycles that hold
// one. Every other cycle is counted at its leader, the state of lowest rank: the only one whose walk returns to it
// without meeting a lower rank.

// There are 2^maxPointBits distinguished points, or one for every 2^minSpacingBits states if that is fewer. More
// points leave fewer cycles to the slower search for leaders, and take 24 bytes each.
const (
	maxPointBits   = 20
	minSpacingBits = 4
)

// progressSample is how many walks there are for each that reports progress, which keeps the cores from contending.
const progressSample = 64

// isPermutation reports whether it is proven that no two states have the same successor.
func (e enumeration) isPermutation(ctx context.Context) bool {
	// The budget grows with the states, so that a proof that fails costs little beside the analysis that follows.
	const minWork, statesPerWorkBits = 1 << 17, 4
	budget := minWork + sat.Budget(1)<<(e.step.Inputs-statesPerWorkBits)
	solver := sat.New()
	x, y := solver.Unknowns(e.step.Inputs), solver.Unknowns(e.step.Inputs)
	solver.Require(solver.Differ(x, y))
	next := solver.Apply(e.step, x)
	for i, other := range solver.Apply(e.step, y) {
		solver.Require(next[i], other.Not())
		solver.Require(next[i].Not(), other)
	}
	merges, err := solver.Solve(ctx, &budget)
	return !merges && err == nil
}

// walk is a path so far: the rank that it started from, its least state, and its length.
type walk struct{ start, least, steps uint64 }

// byPermutation is the engine for a permutation.
func (e enumeration) byPermutation(ctx context.Context) (*shortlist, error) {
	points := uint64(1) << min(maxPointBits, e.step.Inputs-minSpacingBits)
	found := e.newShortlist()
	segments, err := e.walkSegments(ctx, points)
	if err != nil {
		return found, err
	}
	covered := joinSegments(segments, found)
	err = e.findLeaders(ctx, points, covered, found)
	for i, c := range found.best() {
		found.cycles[i].transients = []uint64{c.period}
	}
	return found, err
}

// segment is the path from one distinguished point to the next.
type segment struct{ to, least, steps uint64 }

// walkSegments returns the segment that starts at each distinguished point.
func (e enumeration) walkSegments(ctx context.Context, points uint64) ([]segment, error) {
	all := uint64(1) << e.step.Inputs
	var walked atomic.Uint64 // an estimate
	segments := make([]segment, points)
	err := parallel.Share(ctx, points/bitslice.Lanes, 1, nil, func(jobs iter.Seq[uint64]) error {
		return e.walk(ctx, jobs, 0, points, func(w *walk, to uint64) {
			segments[w.start] = segment{to, w.least, w.steps}
			if w.start%progressSample == 0 {
				e.progress(float64(walked.Add(progressSample*w.steps)) / float64(all))
			}
		})
	})
	return segments, err
}

// joinSegments adds the cycles that the segments form to the list, and returns how many states they cover.
func joinSegments(segments []segment, found *shortlist) (covered uint64) {
	for start := range segments {
		c := cycle{least: none}
		for part := &segments[start]; part.steps > 0; part = &segments[part.to] {
			c.least = min(c.least, part.least)
			c.period += part.steps
			part.steps = 0 // marks it as taken
		}
		if c.period > 0 {
			c.basin, c.direct = c.period, c.period
			found.add(c)
			covered += c.period
		}
	}
	return covered
}

// findLeaders adds the cycles that hold no distinguished point to the list, whose cycles cover so many states already.
// It stops as soon as all states are covered.
func (e enumeration) findLeaders(ctx context.Context, points, already uint64, found *shortlist) error {
	all := uint64(1) << e.step.Inputs
	var covered atomic.Uint64
	covered.Store(already)
	var lock sync.Mutex
	batches := (all - points) / bitslice.Lanes
	return parallel.Share(ctx, batches, batchesPerShare, e.progress, func(jobs iter.Seq[uint64]) error {
		own, unreported := e.newShortlist(), uint64(0)
		untilCovered := func(yield func(uint64) bool) {
			for job := range jobs {
				done := covered.Add(unreported) == all
				unreported = 0
				if done || !yield(job) {
					return
				}
			}
		}
		err := e.walk(ctx, untilCovered, points, points, func(w *walk, _ uint64) {
			unreported += w.steps
			c := cycle{least: w.least, period: w.steps, basin: w.steps, direct: w.steps}
			if own.wants(&c) {
				own.add(c)
			} else {
				own.count++
			}
		})
		lock.Lock()
		defer lock.Unlock()
		found.merge(own)
		return err
	})
}

// walk starts a walk from every rank in each batch, counting from the rank first, and refills lanes as walks end.
// A walk from a distinguished point ends at the next one, and is reported. Any other ends at the first rank that is
// no higher than its start, and is reported only if it is back at its start.
func (e enumeration) walk(
	ctx context.Context, jobs iter.Seq[uint64], first, points uint64, report func(w *walk, rank uint64),
) error {
	n := e.step.Inputs
	mask := uint64(1)<<n - 1
	// A state's rank is state×golden modulo 2^n, so the inverse of golden takes a rank back to its state.
	unrank := new(big.Int).ModInverse(new(big.Int).SetUint64(golden), new(big.Int).SetUint64(mask+1)).Uint64()
	machine := e.kernel.Compile(e.step)
	walks, states, active := new([bitslice.Lanes]walk), new(bitslice.Block), 0
	step := func() {
		machine.Load(0, n, states)
		machine.Run()
		machine.Store(0, states)
		kept := 0
		for lane := range active {
			w, state := &walks[lane], states[lane]
			w.steps++
			if rank := state * golden & mask; rank > max(w.start, points-1) {
				walks[kept], states[kept] = walk{w.start, min(w.least, state), w.steps}, state
				kept++
			} else if rank == w.start || w.start < points {
				report(w, rank)
			}
		}
		active = kept
	}
	for job := range jobs {
		for rank, end := first+job*bitslice.Lanes, first+(job+1)*bitslice.Lanes; rank < end; rank++ {
			for active == bitslice.Lanes {
				step()
				if ctx.Err() != nil {
					return ctx.Err()
				}
			}
			state := rank * unrank & mask
			walks[active], states[active] = walk{rank, state, 0}, state
			active++
		}
	}
	for active > 0 && ctx.Err() == nil {
		step()
	}
	return ctx.Err()
}
