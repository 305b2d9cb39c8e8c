package orbit

import (
	"context"
	"errors"
)

// Stop is why an analysis ended before it was done.
type Stop string

// The reasons.
const (
	TimeLimit   Stop = "time limit" // the context's deadline
	Interrupt   Stop = "interrupt"  // any other end of the context
	MemoryLimit Stop = "memory limit"
	ListLimit   Stop = "list limit" // a search by SAT counts only the attractors that it can list
)

// stopOf returns the reason that a context has ended, or "".
func stopOf(ctx context.Context) Stop {
	switch err := ctx.Err(); {
	case errors.Is(err, context.DeadlineExceeded):
		return TimeLimit
	case err != nil:
		return Interrupt
	}
	return ""
}

// ErrMemory reports that an answer would take more memory than is allowed.
var ErrMemory = errors.New("it would pass the memory limit")

// Memory is a limit in bytes. Large allocations are estimated in advance and the heap is never measured, so a limit
// gives the same result on any run with as many cores, among which it is shared.
type Memory int64

// Limits on memory.
const (
	MiB Memory = 1 << 20
	// DefaultMemory has room for the table of a network of 28 nodes.
	DefaultMemory = 2560 * MiB
	// MinMemory leaves an engine nearly half, after the reserve for the program itself.
	MinMemory = 128 * MiB
)

// programMemory is set aside for the program itself and the garbage collector.
const programMemory = 64 * MiB

// engines is the part for the method that is running. A sixteenth is kept back for the two kinds of results.
func (m Memory) engines() Memory { return m - m/16 - programMemory }

// results is the part for each kind of result: the states of orbits, and the switches and flips.
func (m Memory) results() Memory { return m / 32 }

// resultSlack is how many times its part a result may take before it is cut short or refused. More gives complete
// results for larger networks, and less holds closer to the limit.
const resultSlack = 4

// stringBytes is the size of a string's header, which a listed state takes besides a byte for each neuron.
const stringBytes = 16

// stateBytes is about what a state takes as a key in a map, or as the first state of a listed Attractor: a byte for
// each neuron, and an allowance for the entry that holds it.
func stateBytes(neurons int) Memory { return Memory(neurons + 128) }
