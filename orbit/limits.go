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

// Memory is a limit in bytes. What is large is counted before it is made, so a limit gives the same result on any run.
type Memory int64

// Limits on memory.
const (
	MiB Memory = 1 << 20
	// DefaultMemory has room for the table of a network of 28 nodes.
	DefaultMemory = 2560 * MiB
	MinMemory     = 128 * MiB
)

// engines is the part for the method that is running. The rest is for results, the program and the garbage collector.
func (m Memory) engines() Memory { return m - m/16 - 64*MiB }

// results is the part for each kind of thing that is kept: orbits' states, and the ways back to a gait.
func (m Memory) results() Memory { return m / 32 }

// stateBytes is about what a state takes as a key in a map, or as a listed orbit's first.
func stateBytes(neurons int) Memory { return Memory(neurons + 128) }
