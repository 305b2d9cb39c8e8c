package orbit

import (
	"context"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/network"
)

// Follow returns the orbit that a state leads to, from the first of its states that is met. It uses Brent's cycle
// finding, which needs no memory for the transient. If the orbit itself is too long to keep, the error is ErrMemory.
func Follow(ctx context.Context, mode network.Mode, start network.State, memory Memory) ([]network.State, error) {
	next := logic.Lower(mode).Evaluator()
	mark, state, period := start, next.State(start), 1
	for stride := 1; state != mark; period++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if period == stride {
			mark = state
			stride *= 2
			period = 0
		}
		state = next.State(state)
	}
	if Memory(period)*stateBytes(len(start)) > resultSlack*memory.results() {
		return nil, ErrMemory
	}
	onOrbit := map[network.State]bool{}
	for ; !onOrbit[state]; state = next.State(state) {
		onOrbit[state] = true
	}
	for state = start; !onOrbit[state]; state = next.State(state) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	orbit := make([]network.State, period)
	for i := range orbit {
		orbit[i] = state
		state = next.State(state)
	}
	return orbit, nil
}
