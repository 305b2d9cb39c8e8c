package orbit

import (
	"context"
	"iter"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/parallel"
)

// maxTableNeurons is the size up to which a state, and a number of steps, fit in a place.
const maxTableNeurons = 31

// place is a state's row in the table. Until the state is settled, link is its successor.
type place struct {
	link  uint32 // once settled: the number of its cycle
	depth uint32 // once settled: 1 + its transient
}

const walking = ^uint32(0) // the depth of a state on the current path

// measures is what ranks a cycle.
type measures struct{ least, period, basin, direct, longest uint32 }

// cyclesInPass is how many cycles one pass over the table measures. A network can have nearly as many as states.
const cyclesInPass = 1 << 22

// pollEvery is how many states an engine takes between looks at its context: some milliseconds' worth.
const pollEvery = 1 << 16

func tableBytes(neurons int) Memory { return 8<<neurons + 24*min(cyclesInPass, Memory(1)<<neurons) }

// tabulate is the engine for any shape of state graph: it stores every successor, and follows them.
func (s survey) tabulate(ctx context.Context) (*shortlist, error) {
	found := s.newShortlist()
	table, err := s.successors(ctx)
	if err != nil {
		return found, err
	}
	cycles, err := s.settle(ctx, table)
	if err != nil {
		return found, err
	}
	measured := make([]measures, min(cycles, cyclesInPass))
	for first := uint32(0); first < cycles && ctx.Err() == nil; first += cyclesInPass {
		measured = measured[:min(cycles-first, cyclesInPass)]
		measure(table, first, measured)
		for _, m := range measured {
			found.add(cycle{least: uint64(m.least), period: uint64(m.period), basin: uint64(m.basin), direct: uint64(m.direct), longest: int(m.longest)})
		}
	}
	ranks := make([]int32, min(cycles, cyclesInPass))
	for first := uint32(0); first < cycles && ctx.Err() == nil; first += cyclesInPass {
		countTransients(table, first, ranks, found.best())
	}
	return found, ctx.Err()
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

// settle gives every state its cycle and depth, and returns the number of cycles. It walks each path twice, first to
// find its end, as one path can hold nearly all states.
func (s survey) settle(ctx context.Context, table []place) (cycles uint32, err error) {
	walked := 0
	for start := range uint32(len(table)) {
		state, length := start, uint32(0)
		for ; table[state].depth == 0; state = table[state].link {
			table[state].depth = walking
			length++
			walked++
			if walked%pollEvery == 0 {
				s.progress(float64(walked) / float64(len(table)))
				if err := ctx.Err(); err != nil {
					return 0, err
				}
			}
		}
		if table[state].depth == walking {
			for table[state].depth == walking {
				next := table[state].link
				table[state] = place{cycles, 1}
				state = next
				length--
			}
			cycles++
		}
		end := table[state]
		for state = start; length > 0; length-- {
			next := table[state].link
			table[state] = place{end.link, end.depth + length}
			state = next
		}
	}
	return cycles, nil
}

// measure fills in the cycles that are numbered from first on.
func measure(table []place, first uint32, cycles []measures) {
	clear(cycles)
	for state, p := range table {
		if p.link-first >= uint32(len(cycles)) {
			continue
		}
		m := &cycles[p.link-first]
		m.basin++
		m.longest = max(m.longest, p.depth-1)
		if p.depth <= 2 {
			m.direct++
		}
		if p.depth == 1 {
			if m.period == 0 {
				m.least = uint32(state)
			}
			m.period++
		}
	}
}

// countTransients fills in those of the listed cycles that are numbered from first on, for as many as ranks has room.
func countTransients(table []place, first uint32, ranks []int32, listed []cycle) {
	clear(ranks) // 1 + the place in the list
	wanted := false
	for i, c := range listed {
		if number := table[c.least].link - first; number < uint32(len(ranks)) {
			ranks[number], wanted = int32(i+1), true
			listed[i].transients = make([]uint64, min(c.longest+1, MaxTransients))
		}
	}
	if !wanted {
		return
	}
	for _, p := range table {
		if number := p.link - first; number < uint32(len(ranks)) && ranks[number] > 0 {
			listed[ranks[number]-1].transients[min(p.depth-1, MaxTransients-1)]++
		}
	}
}
