package network

import "iter"

// A trace caches successors, as it soon repeats itself. The cache is emptied at maxCacheBytes, which bounds the memory
// of one that does not.
const (
	maxCacheBytes = 4 << 20
	entryOverhead = 64 // about the bytes of a map entry, besides its state's text
)

// Tick is one row of a trace.
type Tick struct {
	Step  int
	Mode  int // the mode that takes State to the next tick's
	State State
}

// Trace yields the start, as step 0, and the states after it without end. The network runs in mode 0 until a step
// that is a key of changes, and from then on in the mode given there.
func (n *Network) Trace(start State, changes map[int]int) iter.Seq[Tick] {
	return func(yield func(Tick) bool) {
		next := map[Tick]State{}
		for tick := (Tick{State: start}); ; tick.Step++ {
			if mode, changed := changes[tick.Step]; changed {
				tick.Mode = mode
			}
			if !yield(tick) {
				return
			}
			key := Tick{Mode: tick.Mode, State: tick.State}
			tick.State = next[key]
			if tick.State == "" {
				if len(next)*(len(start)+entryOverhead) > maxCacheBytes {
					clear(next)
				}
				tick.State = n.Modes[key.Mode].Step(key.State)
				next[key] = tick.State
			}
		}
	}
}
