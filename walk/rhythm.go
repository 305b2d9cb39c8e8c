package walk

import (
	"fmt"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
)

// rhythm is how long a gait keeps its legs up and down, in steps.
type rhythm struct {
	// These are over the legs that both lift and land. All are 0 for a posture, in which none does.
	shortestSwing, longestSwing, longestStance int
}

func (r rhythm) walks() bool { return r.longestStance > 0 }

func newRhythm(legs []robot.Leg, steps []network.State) (r rhythm) {
	for _, leg := range legs {
		lifted := func(step int) bool { return steps[step%len(steps)].On(leg.Output) }
		for start := range steps {
			if lifted(start) == lifted(start+len(steps)-1) {
				continue // no run starts here
			}
			run := 1
			for lifted(start+run) == lifted(start) {
				run++
			}
			if !lifted(start) {
				r.longestStance = max(r.longestStance, run)
				continue
			}
			r.longestSwing = max(r.longestSwing, run)
			if r.shortestSwing == 0 || run < r.shortestSwing {
				r.shortestSwing = run
			}
		}
	}
	return r
}

// swingRatio is how far the body moves during a swing, in strides.
func (r rhythm) swingRatio() float64 { return float64(r.longestSwing) / float64(r.longestStance) }

// gaitsOf returns each mode's declared orbit or, without one, the orbit that it reaches from a reset.
func gaitsOf(net *network.Network) (gaits []gait.Gait, err error) {
	for _, mode := range net.Modes {
		steps := mode.Orbit
		if len(steps) == 0 {
			steps = follow(mode, net.Reset())
		}
		if steps == nil {
			return nil, fmt.Errorf("mode %s reaches no gait of up to %d steps, so the servos have none to follow; give it an orbit", mode.Name, gait.MaxSteps)
		}
		gaits = append(gaits, gait.Gait{Name: mode.Name, Steps: steps})
	}
	return gaits, nil
}

// follow returns nil unless a state leads to a gait within as many steps as a gait can have.
func follow(mode network.Mode, state network.State) []network.State {
	var path []network.State
	for range 2 * gait.MaxSteps {
		if start := slices.Index(path, state); start >= 0 {
			return path[start:]
		}
		path = append(path, state)
		state = mode.Step(state)
	}
	return nil
}
