package orbit

import (
	"context"
	"iter"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/parallel"
)

// maxTableNeurons is the size up to which a state, and a number of steps, fit in a tableRow.
const maxTableNeurons = 31

// tableRow is what the table holds for one state. The fields change meaning when the state is labelled.
type tableRow struct {
	link  uint32 // its successor; once labelled, the number of its cycle
	depth uint32 // 0; once labelled, 1 + its transient
}

const onPath = ^uint32(0) // the depth of a state on the current path

// measures is what ranks a cycle.
type measures struct{ least, period, basin, direct, longest uint32 }

// cyclesInPass is how many cycles one pass over the table measures. A network can have nearly as many as states,
// so measuring all at once could take more memory than the table. This many take 96 MiB.
const cyclesInPass = 1 << 22

// pollEvery is how many states an engine takes between looks at its context: some milliseconds' worth.
const pollEvery = 1 << 16

// tableBytes is the memory that byTable needs.
func tableBytes(neurons int) Memory {
	const rowBytes, bytesPerCycle = 8, 24 // a tableRow; a cycle's measures and its rank
	states := Memory(1) << neurons
	return rowBytes*states + bytesPerCycle*min(cyclesInPass, states)
}

// batchesPerShare is how many batches a core takes at a time. More lowers the cost of sharing out the work, and fewer
// keeps the cores evenly loaded.
const batchesPerShare = 16

// byTable is the engine for any shape of state graph: it stores every successor, and follows them.
func (e enumeration) byTable(ctx context.Context) (*shortlist, error) {
	found := e.newShortlist()
	table, err := e.successors(ctx)
	if err != nil {
		return found, err
	}
	cycles, err := e.label(ctx, table)
	if err != nil {
		return found, err
	}
	measured := make([]measures, min(cycles, cyclesInPass))
	for first := uint32(0); first < cycles && ctx.Err() == nil; first += cyclesInPass {
		measured = measured[:min(cycles-first, cyclesInPass)]
		measure(table, first, measured)
		for _, m := range measured {
			found.add(cycle{
				least:   uint64(m.least),
				period:  uint64(m.period),
				basin:   uint64(m.basin),
				direct:  uint64(m.direct),
				longest: int(m.longest),
			})
		}
	}
	ranks := make([]int32, min(cycles, cyclesInPass))
	for first := uint32(0); first < cycles && ctx.Err() == nil; first += cyclesInPass {
		countTransients(table, first, ranks, found.best())
	}
	return found, ctx.Err()
}

func (e enumeration) successors(ctx context.Context) ([]tableRow, error) {
	table := make([]tableRow, 1<<e.step.Inputs)
	compiled := e.kernel.Compile(e.step)
	err := parallel.Share(ctx, batches(e.step.Inputs), batchesPerShare, nil, func(jobs iter.Seq[uint64]) error {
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
	return table, err
}

// label gives every state its cycle and depth, and returns the number of cycles. A path can hold nearly all states,
// so it is not stored but walked twice: once to find its end, and once to label it.
func (e enumeration) label(ctx context.Context, table []tableRow) (cycles uint32, err error) {
	walked := 0
	for start := range uint32(len(table)) {
		state, length := start, uint32(0)
		for ; table[state].depth == 0; state = table[state].link {
			table[state].depth = onPath
			length++
			walked++
			if walked%pollEvery == 0 {
				e.progress(float64(walked) / float64(len(table)))
				if err := ctx.Err(); err != nil {
					return 0, err
				}
			}
		}
		if table[state].depth == onPath {
			for table[state].depth == onPath {
				next := table[state].link
				table[state] = tableRow{cycles, 1}
				state = next
				length--
			}
			cycles++
		}
		end := table[state]
		for state = start; length > 0; length-- {
			next := table[state].link
			table[state] = tableRow{end.link, end.depth + length}
			state = next
		}
	}
	return cycles, nil
}

// measure fills in the cycles that are numbered from first on.
func measure(table []tableRow, first uint32, cycles []measures) {
	clear(cycles)
	for state, row := range table {
		if row.link-first >= uint32(len(cycles)) {
			continue
		}
		m := &cycles[row.link-first]
		m.basin++
		m.longest = max(m.longest, row.depth-1)
		if row.depth <= 2 {
			m.direct++
		}
		if row.depth == 1 {
			if m.period == 0 {
				m.least = uint32(state)
			}
			m.period++
		}
	}
}

// countTransients fills in the transients of the listed cycles whose numbers are from first to first+len(ranks)-1.
// Ranks is working space.
func countTransients(table []tableRow, first uint32, ranks []int32, listed []cycle) {
	clear(ranks) // 1 + the place in the list
	wanted := false
	for i, c := range listed {
		if number := table[c.least].link - first; number < uint32(len(ranks)) {
			ranks[number] = int32(i + 1)
			wanted = true
			listed[i].transients = make([]uint64, min(c.longest+1, MaxTransients))
		}
	}
	if !wanted {
		return
	}
	for _, row := range table {
		if number := row.link - first; number < uint32(len(ranks)) && ranks[number] > 0 {
			listed[ranks[number]-1].transients[min(row.depth-1, MaxTransients-1)]++
		}
	}
}
