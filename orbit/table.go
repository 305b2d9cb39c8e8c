package orbit

import (
	"context"
	"iter"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/parallel"
)

// maxTableNeurons keeps the table, at 12 bytes a state, to 3 GiB.
const maxTableNeurons = 28

// place is a state's row in the table. Until the state is settled, link is its successor.
type place struct {
	link  uint32 // once settled: the least state of its cycle
	depth uint32 // once settled: 1 + its transient
}

const walking = ^uint32(0) // the depth of a state on the current path

// tabulate is the engine for any shape of state graph: it stores every successor, and follows them.
func (s survey) tabulate(ctx context.Context) (*shortlist, error) {
	found := s.newShortlist()
	table, err := s.successors(ctx)
	if err == nil {
		err = s.settle(ctx, table)
	}
	if err != nil {
		return found, err
	}

	basins := make([]uint32, len(table))
	for _, p := range table {
		basins[p.link]++
	}
	for least, basin := range basins {
		if basin > 0 {
			found.add(cycle{least: uint64(least), basin: uint64(basin)})
		}
	}
	listed := found.best()

	rank := basins // now 1 + the place in the list
	clear(rank)
	for i, c := range listed {
		rank[c.least], listed[i].basin = uint32(i+1), 0
	}
	for _, p := range table {
		if i := rank[p.link]; i > 0 {
			listed[i-1].add(int(p.depth-1), 1)
		}
	}
	for i, c := range listed {
		listed[i].period = c.transients[0]
	}
	return found, nil
}

func (s survey) successors(ctx context.Context) ([]place, error) {
	table := make([]place, 1<<s.step.Inputs)
	compiled := s.kernel.Compile(s.step)
	return table, parallel.Share(ctx, batches(s.step.Inputs), 16, nil, func(jobs iter.Seq[uint64]) error {
		machine, next := compiled.Clone(), new(bitslice.Block)
		for batch := range jobs {
			machine.Enumerate(bitslice.Batch(batch))
			machine.Run()
			machine.Store(0, next)
			rows := table[batch*bitslice.Lanes:]
			for lane := range min(len(rows), bitslice.Lanes) {
				rows[lane].link = uint32(next[lane])
			}
		}
		return nil
	})
}

// settle gives every state its cycle and depth.
func (s survey) settle(ctx context.Context, table []place) error {
	var path []uint32
	for start := range uint32(len(table)) {
		if start%(1<<16) == 0 {
			if s.progress(float64(start) / float64(len(table))); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		path = path[:0]
		state := start
		for ; table[state].depth == 0; state = table[state].link {
			table[state].depth = walking
			path = append(path, state)
		}
		if table[state].depth == walking {
			entry := slices.Index(path, state)
			least := slices.Min(path[entry:])
			for _, s := range path[entry:] {
				table[s] = place{least, 1}
			}
			path = path[:entry]
		}
		end := table[state]
		for _, s := range slices.Backward(path) {
			end.depth++
			table[s] = end
		}
	}
	return nil
}
