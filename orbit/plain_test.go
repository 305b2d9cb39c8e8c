package orbit

import (
	"math/bits"
	"slices"

	"example.com/ashinami/network"
)

// plainCycles is the usual method, and the reference for tests and benchmarks: a table of successors, and a walk
// from each state to one that is settled. It shares no code with the engines.
func plainCycles(mode network.Mode) []cycle {
	n := len(mode.Rules)
	type neuron struct {
		plus, minus uint32
		threshold   int
	}
	neurons := make([]neuron, n)
	for i := range mode.Rules {
		rule := mode.Rules[i].(network.Threshold)
		for _, in := range rule.Inputs {
			if in.Weight > 0 {
				neurons[i].plus |= 1 << in.Neuron
			} else {
				neurons[i].minus |= 1 << in.Neuron
			}
		}
		neurons[i].threshold = rule.T + len(rule.Inputs)
	}
	next := make([]uint32, 1<<n)
	for state := range uint32(len(next)) {
		var successor uint32
		for i, u := range neurons {
			agree := bits.OnesCount32(state&u.plus | ^state&u.minus)
			// The sign bit says whether the neuron fires. A branch would slow the benchmark's baseline.
			successor |= uint32(uint64(u.threshold-2*agree-1)>>63) << (i & 31)
		}
		next[state] = successor
	}

	type fate struct{ cycle, transient int32 } // cycle counts from 1, and is -1 on the current path
	fates := make([]fate, len(next))
	var cycles []cycle
	var path []uint32
	for start := range uint32(len(next)) {
		state := start
		for path = path[:0]; fates[state].cycle == 0; state = next[state] {
			fates[state] = fate{-1, int32(len(path))}
			path = append(path, state)
		}
		if fates[state].cycle < 0 {
			loop := path[fates[state].transient:]
			path = path[:len(path)-len(loop)]
			period := uint64(len(loop))
			cycles = append(cycles, cycle{
				least: uint64(slices.Min(loop)), period: period, basin: period, direct: period,
				transients: []uint64{period},
			})
			for _, s := range loop {
				fates[s] = fate{int32(len(cycles)), 0}
			}
		}
		end := fates[state]
		c := &cycles[end.cycle-1]
		for _, s := range slices.Backward(path) {
			end.transient++
			fates[s] = end
			if int(end.transient) == len(c.transients) {
				c.transients = append(c.transients, 0)
				c.longest = int(end.transient)
			}
			c.transients[end.transient]++
			c.basin++
			if end.transient == 1 {
				c.direct++
			}
		}
	}
	return cycles
}
