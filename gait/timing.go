package gait

import (
	"fmt"
	"math"
	"slices"

	"example.com/ashinami/network"
)

// Timing is a gait as roboticists state it. Every number is a fraction of the cycle.
type Timing struct {
	// Delays says how much later than the cycle's start each leg lifts.
	Delays []float64
	// Duties says how long each is on the ground.
	Duties []float64
}

// A timing gets its exact number of steps up to longestExact, and otherwise the fewest that are near enough. More
// steps follow it more closely, but need a larger network. The tolerances are in cycles.
const (
	longestExact = 32
	exactEnough  = 0.004 // takes 0.33 for 1/3
	nearEnough   = 0.02
)

// floatTolerance is a relative error that is far above that of float64 arithmetic, and far below any that is meant.
const floatTolerance = 1e-9

// Period returns the number of steps that suits the timing.
func (t Timing) Period() int {
	if period, found := t.shortestPeriod(longestExact, exactEnough); found {
		return period
	}
	if period, found := t.shortestPeriod(MaxSteps, nearEnough); found {
		return period
	}
	return MaxSteps
}

// shortestPeriod looks for the fewest steps that round nothing by more than the tolerance.
func (t Timing) shortestPeriod(longest int, tolerance float64) (period int, found bool) {
	for period := 1; period <= longest; period++ {
		if _, rounding := t.Steps(period); rounding <= tolerance {
			return period, true
		}
	}
	return 0, false
}

// Steps returns the postures, in which + is a lifted leg, and the most that a delay or a duty was rounded by.
func (t Timing) Steps(period int) (steps []network.State, rounding float64) {
	starts, lengths := make([]int, len(t.Delays)), make([]int, len(t.Delays))
	round := func(fraction float64, least, most int) int {
		count := min(max(int(math.Round(fraction*float64(period))), least), most)
		rounding = max(rounding, math.Abs(float64(count)/float64(period)-fraction))
		return count
	}
	for leg, delay := range t.Delays {
		swing := 1 - t.Duties[leg] // a leg that both lifts and lands keeps a step for each
		lengths[leg] = round(swing, int(math.Ceil(swing)), period-int(math.Ceil(t.Duties[leg])))
		if swing > 0 && swing < 1 {
			starts[leg] = round(delay-math.Floor(delay), 0, period)
			if period == 1 { // one step cannot both lift and land
				rounding = 1
			}
		}
	}
	for step := range period {
		lifted := func(leg int) bool { return (step+period-starts[leg])%period < lengths[leg] }
		steps = append(steps, network.NewState(len(starts), lifted))
	}
	return steps, rounding
}

// Backward returns the steps in the opposite order, from the same first one.
func Backward(steps []network.State) []network.State {
	reversed := slices.Clone(steps)
	slices.Reverse(reversed[1:])
	return reversed
}

// LiftAndSwing gives each leg two outputs, and each step two halves. The first output lifts the leg. The second
// follows half a step later, and is + while the leg moves forward and - while it pushes back.
func LiftAndSwing(steps []network.State) (halves []network.State) {
	count := 2 * len(steps)
	for half := range count {
		halves = append(halves, network.NewState(2*len(steps[0]), func(output int) bool {
			leg, lag := output/2, output%2
			return steps[(half+count-lag)%count/2].On(leg)
		}))
	}
	return halves
}

// Standard is a gait of the library.
type Standard struct {
	Name    string
	Legs    int // or 0 for any even number
	Summary string
	duty    float64
	// delays are for the left legs from the hind one forward, and then for the right.
	delays []float64
}

// Library lists the standard gaits. Those for six and four legs follow the Syropod controller of CSIRO, the Cheetah
// software of MIT, and Anzai (2021).
var Library = []Standard{
	{"stand", 0, "all legs down", 1, nil},
	{"tripod", 6, "two alternating triangles", 1. / 2, []float64{0, 1. / 2, 0, 1. / 2, 0, 1. / 2}},
	{"tetrapod", 6, "three diagonal pairs in turn", 2. / 3, []float64{0, 1. / 3, 2. / 3, 1. / 3, 2. / 3, 0}},
	{"ripple", 6, "a wave along each side, half a cycle apart", 2. / 3,
		[]float64{0, 1. / 3, 2. / 3, 1. / 2, 5. / 6, 1. / 6}},
	{"wave", 6, "one leg at a time", 5. / 6, []float64{0, 1. / 6, 1. / 3, 1. / 2, 2. / 3, 5. / 6}},
	{"walk", 4, "one leg at a time", 3. / 4, []float64{0, 1. / 4, 1. / 2, 3. / 4}},
	{"trot", 4, "diagonal pairs", 1. / 2, []float64{0, 1. / 2, 1. / 2, 0}},
	{"pace", 4, "the two sides in turn", 1. / 2, []float64{0, 0, 1. / 2, 1. / 2}},
	{"bound", 4, "the hind and front pairs in turn, with flight between", 0.4, []float64{0, 1. / 2, 0, 1. / 2}},
	{"gallop", 4, "a rotary gallop", 0.2, []float64{0, 9. / 14, 1. / 7, 1. / 2}},
	{"pronk", 4, "all legs together", 1. / 2, []float64{0, 0, 0, 0}},
	{Metachronal, 0, "a wave from hind to front, with the sides half a cycle apart", 0, nil},
}

// Metachronal is the one standard gait that has a wavelength.
const Metachronal = "metachronal"

// Timing returns the gait for the legs. The wavelength is the number of rows in a metachronal wave; 0 gives 4, or
// fewer on a shorter body.
func (s Standard) Timing(legs []Leg, wavelength int) (t Timing, err error) {
	if s.Legs != 0 && s.Legs != len(legs) {
		return t, fmt.Errorf("%s is a gait for %d legs, and there are %d; choose another from: ashinami gaits", s.Name, s.Legs, len(legs))
	}
	rows := len(legs) / 2
	if wavelength == 0 {
		wavelength = min(max(rows, 2), 4)
	}
	for _, leg := range legs {
		side, delay, duty := 0, 0.0, s.duty
		if leg.Right {
			side = 1
		}
		if s.Name == Metachronal {
			delay = float64(leg.Row)/float64(wavelength) + float64(side)/2
			duty = 1 - 1/float64(wavelength)
		} else if s.delays != nil {
			delay = s.delays[side*rows+leg.Row]
		}
		t.Delays = append(t.Delays, delay)
		t.Duties = append(t.Duties, duty)
	}
	return t, nil
}
