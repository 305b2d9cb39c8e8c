package orbit

import (
	"example.com/ashinami/internal/logic"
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

func (a Attractor) disturbable() bool {
	return a.Period == len(a.States) && a.Period <= MaxDisturbedPeriod
}

// disturb fills in the switches to a mode, and its flips.
func disturb(modes []Mode, to int, step *logic.Circuit) {
	mode, gait := &modes[to], modes[to].Gait()
	if !gait.disturbable() {
		return
	}
	next := step.Evaluator()
	onGait := map[uint64]bool{}
	for _, state := range gait.States {
		onGait[state.Bits()] = true
	}
	stepsFrom := func(state uint64) int {
		for steps := range gait.MaxTransient() + 1 {
			if onGait[state] {
				return steps
			}
			state = next(state)
		}
		return Never
	}

	for _, state := range pack(gait.States) {
		flips := make([]int, step.Inputs)
		for i := range flips {
			flips[i] = stepsFrom(state ^ 1<<i)
		}
		mode.Flips = append(mode.Flips, flips)
	}
	for from, other := range modes {
		if from == to || !other.Gait().disturbable() {
			continue
		}
		s := Switch{From: other.Name}
		for _, state := range other.Gait().States {
			s.Landings = append(s.Landings, Landing{state, network.FromBits(step.Inputs, next(state.Bits())), stepsFrom(state.Bits())})
		}
		mode.Switches = append(mode.Switches, s)
	}
}
