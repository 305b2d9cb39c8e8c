package rwddm

import (
	"math"
	"math/rand/v2"
)

// A timer's value, Psi, is clamped to this range after every step, as in the original authors' scripts.
const (
	TimerFloor   = 0.001
	TimerCeiling = 3.0
)

// walk is a drift-diffusion timer: at each step it adds the drift, and Gaussian noise of the given variance.
type walk struct{ drift, variance float64 }

// logRarity is minus the logarithm of a chance that is ignored, about one in 10^12.
const logRarity = 27.7

// run takes the timer from psi through the steps, and returns its value.
//
// The sum of many Gaussian steps is one Gaussian, so the timer leaps wherever it cannot plausibly meet a clamp. If
// visit is not nil it gets every step's value: a leap is then filled in as a Brownian bridge, from a second
// generator, so that watching a timer does not change it.
func (w walk) run(psi float64, steps int, random, bridge *rand.Rand, visit func(float64)) float64 {
	deviation := math.Sqrt(w.variance)
	envelope := 2 * logRarity * w.variance // in n steps the noise stays within the root of n times this
	for steps > 0 {
		leap := 1
		if height := psi - TimerFloor; height > 0 && height*height > 2*envelope {
			leap = w.longestLeap(psi, envelope, steps)
		}
		from, noise := psi, 0.0
		if deviation > 0 {
			noise = deviation * random.NormFloat64()
		}
		if leap == 1 {
			psi += w.drift + noise
		} else {
			psi += w.drift*float64(leap) + noise*math.Sqrt(float64(leap))
		}
		if psi < TimerFloor {
			psi = TimerFloor
		} else if psi > TimerCeiling {
			psi = TimerCeiling
		}
		steps -= leap
		if visit != nil {
			for left := float64(leap); left > 1; left-- {
				from += (psi-from)/left + deviation*math.Sqrt((left-1)/left)*bridge.NormFloat64()
				visit(from)
			}
			visit(psi)
		}
	}
	return psi
}

// part takes the timer through a part of one step.
func (w walk) part(psi, part float64, random *rand.Rand) float64 {
	psi += w.drift*part + math.Sqrt(w.variance*part)*random.NormFloat64()
	return min(max(psi, TimerFloor), TimerCeiling)
}

// longestLeap bounds the chance of meeting each clamp by the maximal inequality for a Gaussian walk.
func (w walk) longestLeap(psi, envelope float64, steps int) int {
	height, room, leap := psi-TimerFloor, TimerCeiling-psi, float64(steps)
	if 4*height*w.drift < envelope { // higher than this, the drift keeps it off the floor for ever
		leap = min(leap, height*height/envelope)
	}
	if spare := room - w.drift*leap; spare < 0 || spare*spare < envelope*leap {
		root := 2 * room / (math.Sqrt(envelope) + math.Sqrt(envelope+4*w.drift*room))
		leap = root * root
	}
	if !(leap >= 1) {
		return 1
	}
	return min(int(leap), steps)
}

// overshoot is how far, in deviations of one step, a continuous path's lowest point is beyond that of its steps
// (Siegmund, 1979).
const overshoot = 0.5826

// reflect takes the timer through the steps at once as a reflected Brownian motion, with a fixed number of draws.
// The floor pushes it up by as much as its free path would have gone below, and that path's lowest point is drawn
// from the Brownian bridge to its end.
func (w walk) reflect(psi float64, steps int, random *rand.Rand) float64 {
	deviation := math.Sqrt(w.variance)
	if psi == 0 { // the first step starts below the floor
		psi = max(w.drift+deviation*random.NormFloat64(), TimerFloor)
		steps--
	}
	variance := w.variance * float64(steps)
	change := w.drift*float64(steps) + math.Sqrt(variance)*random.NormFloat64()
	lowest := (change-math.Sqrt(change*change+2*variance*random.ExpFloat64()))/2 + overshoot*deviation
	return min(max(psi+change, TimerFloor+max(change-lowest, 0)), TimerCeiling)
}
