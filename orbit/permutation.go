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
// the lowest ranks are landmarks. A walk from each landmark to the next measures all the cycles that hold one. Every
// other cycle elects its lowest-ranked state: the one whose walk comes home before it meets a lower.

const landmarkBits = 20

// isPermutation reports whether it is proven that no two states have the same successor.
func (s survey) isPermutation(ctx context.Context) bool {
	solver, budget := sat.New(), 1<<17+sat.Budget(1)<<(s.step.Inputs-4)
	x, y := solver.Unknowns(s.step.Inputs), solver.Unknowns(s.step.Inputs)
	solver.Require(solver.Differ(x, y))
	next := solver.Apply(s.step, x)
	for i, other := range solver.Apply(s.step, y) {
		solver.Require(next[i], other.Not())
		solver.Require(next[i].Not(), other)
	}
	merges, err := solver.Solve(ctx, &budget)
	return !merges && err == nil
}

// walk is a path from the state of some rank.
type walk struct{ start, least, steps uint64 }

// elect is the engine for a permutation.
func (s survey) elect(ctx context.Context) (*shortlist, error) {
	n := s.step.Inputs
	all, landmarks := uint64(1)<<n, uint64(1)<<min(landmarkBits, n-4)
	found := s.newShortlist()
	var covered atomic.Uint64 // by the cycles found

	type leg struct{ to, least, steps uint64 }
	legs := make([]leg, landmarks)
	if err := parallel.Share(ctx, landmarks/bitslice.Lanes, 1, nil, func(jobs iter.Seq[uint64]) error {
		return s.walk(ctx, jobs, 0, landmarks, func(w *walk, to uint64) {
			if legs[w.start] = (leg{to, w.least, w.steps}); w.start%64 == 0 {
				s.progress(float64(covered.Add(64*w.steps)) / float64(all))
			}
		})
	}); err != nil {
		return found, err
	}
	covered.Store(0)
	for start := range legs {
		c := cycle{least: none}
		for l := &legs[start]; l.steps > 0; l = &legs[l.to] {
			c.least, c.period, l.steps = min(c.least, l.least), c.period+l.steps, 0
		}
		if c.period > 0 {
			c.basin, c.direct = c.period, c.period
			found.add(c)
			covered.Add(c.period)
		}
	}

	var lock sync.Mutex
	err := parallel.Share(ctx, (all-landmarks)/bitslice.Lanes, 16, s.progress, func(jobs iter.Seq[uint64]) error {
		own, unreported := s.newShortlist(), uint64(0)
		untilCovered := func(yield func(uint64) bool) {
			for job := range jobs {
				done := covered.Add(unreported) == all
				if unreported = 0; done || !yield(job) {
					return
				}
			}
		}
		err := s.walk(ctx, untilCovered, landmarks, landmarks, func(w *walk, _ uint64) {
			unreported += w.steps
			if c := (cycle{least: w.least, period: w.steps, basin: w.steps, direct: w.steps}); own.wants(&c) {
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
	for i, c := range found.best() {
		found.cycles[i].transients = []uint64{c.period}
	}
	return found, err
}

// walk starts from each batch of ranks, counted from first, and keeps the lanes full. A walk from a landmark ends at
// any landmark. Another ends at a rank no higher than its own, and is reported only if that is its own.
func (s survey) walk(ctx context.Context, jobs iter.Seq[uint64], first, landmarks uint64, report func(w *walk, rank uint64)) error {
	n := s.step.Inputs
	mask := uint64(1)<<n - 1
	unrank := new(big.Int).ModInverse(new(big.Int).SetUint64(golden), new(big.Int).SetUint64(mask+1)).Uint64()
	machine := s.kernel.Compile(s.step)
	walks, states, active := new([bitslice.Lanes]walk), new(bitslice.Block), 0
	step := func() {
		machine.Load(0, n, states)
		machine.Run()
		machine.Store(0, states)
		kept := 0
		for lane := range active {
			w, state := &walks[lane], states[lane]
			w.steps++
			if rank := state * golden & mask; rank > max(w.start, landmarks-1) {
				walks[kept], states[kept] = walk{w.start, min(w.least, state), w.steps}, state
				kept++
			} else if rank == w.start || w.start < landmarks {
				report(w, rank)
			}
		}
		active = kept
	}
	for job := range jobs {
		for rank, end := first+job*bitslice.Lanes, first+(job+1)*bitslice.Lanes; rank < end; rank++ {
			for active == bitslice.Lanes {
				if step(); ctx.Err() != nil {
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
