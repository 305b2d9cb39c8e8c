package orbit

import (
	"cmp"
	"context"

	"example.com/ashinami/network"
)

// Never is the number of steps for a state that ends on another orbit.
const Never = -1

// MaxDisturbedPeriod is the period of the longest gait whose switches and flips are followed.
const MaxDisturbedPeriod = 4096

// Switch is the effect of a mode on the gait of another.
type Switch struct {
	From     string
	Landings []Landing // one for each state of the other gait
}

// Landing is the first step after a switch.
type Landing struct {
	State, Next network.State
	Steps       int // until the new gait is reached: 0 if State is on it already, or Never
}

// Longest is the most steps that the switch takes, or Never.
func (s Switch) Longest() (longest int) {
	for _, landing := range s.Landings {
		if landing.Steps == Never {
			return Never
		}
		longest = max(longest, landing.Steps)
	}
	return longest
}

// WorstFlip returns the most steps back to the gait after one flipped bit, and how many flips never return.
func (m Mode) WorstFlip() (longest, lost int) {
	for _, flips := range m.Flips {
		for _, steps := range flips {
			longest = max(longest, steps)
			if steps == Never {
				lost++
			}
		}
	}
	return longest, lost
}

func (m Mode) disturbable() bool {
	return m.Finished && m.Gait().Period == len(m.Gait().States) && m.Gait().Period <= MaxDisturbedPeriod
}

// flipBytes is about what one entry of Mode.Flips is allowed in memory.
const flipBytes = 32

// disturb fills in the switches to a mode, and its flips. It leaves them out if basins were not counted and no orbit
// is declared, because the first attractor is then an arbitrary one.
func (t task) disturb(ctx context.Context, modes []Mode, to int) {
	mode := modes[to]
	if !mode.disturbable() || !mode.Counted() && t.declared == nil {
		return
	}
	gait, next := mode.Gait(), t.step.Evaluator()
	distances := map[network.State]int{}
	for _, state := range gait.States {
		distances[state] = 0
	}
	var path []network.State
	abandoned := false
	abandon := func() {
		abandoned = true
		modes[to].StoppedBy = cmp.Or(stopOf(ctx), MemoryLimit)
	}
	kept := Memory(0) // by the switches and the flips
	stepsFrom := func(state network.State) int {
		// States are recorded as Never while they are on the path. That is the right answer if the path meets
		// itself, and it is corrected below if the path reaches the gait.
		steps, known := distances[state]
		for path = path[:0]; !known; steps, known = distances[state] {
			if abandoned || Memory(len(distances))*stateBytes(len(state)) > t.memory/2 || ctx.Err() != nil {
				abandon()
				return Never
			}
			if mode.Counted() && len(path) == gait.MaxTransient {
				return Never
			}
			distances[state] = Never
			path = append(path, state)
			state = next.State(state)
		}
		for i := len(path) - 1; i >= 0 && steps != Never; i-- {
			steps++
			distances[path[i]] = steps
		}
		return steps
	}

	for from, other := range modes {
		if from != to && other.disturbable() {
			kept += Memory(other.Gait().Period) * stateBytes(t.step.Inputs)
			if kept > resultSlack*t.resultMemory {
				abandon()
				return
			}
			s := Switch{From: other.Name}
			for _, state := range other.Gait().States {
				s.Landings = append(s.Landings, Landing{state, next.State(state), stepsFrom(state)})
			}
			mode.Switches = append(mode.Switches, s)
		}
	}
	if abandoned {
		return
	}
	modes[to] = mode
	if kept+Memory(gait.Period*t.step.Inputs*flipBytes) > resultSlack*t.resultMemory {
		abandon()
		return
	}
	machine := t.kernel.Compile(t.step)
	flipped := newStateBatch(t.step.Inputs) // lane i flips neuron i; a network has no more neurons than there are lanes
	for _, state := range gait.States {
		flipped.set(0, state)
		for i := len(state) - 1; i >= 0; i-- {
			flipped.copy(i, 0)
			flipped.flip(i, i)
		}
		flipped.run(machine)
		flips := make([]int, len(state))
		for i := range flips {
			if steps, known := distances[state.Flip(i)]; known {
				flips[i] = steps
				continue
			}
			flips[i] = stepsFrom(flipped.state(i)) // which is one step on
			if flips[i] != Never {
				flips[i]++
			}
		}
		mode.Flips = append(mode.Flips, flips)
		if abandoned {
			return
		}
	}
	modes[to] = mode
}
