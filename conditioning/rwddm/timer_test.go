package rwddm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/ashinami/conditioning"
)

// plainTimer takes every step.
func plainTimer(steps int, slope, dt, noise float64, random *rand.Rand) (psi float64) {
	drift, spread := slope*dt, noise*math.Sqrt(slope*dt)
	for range steps {
		psi += drift + spread*random.NormFloat64()
		if psi < 0.001 {
			psi = 0.001
		} else if psi > 3 {
			psi = 3
		}
	}
	return psi
}

// The two-sample Kolmogorov-Smirnov test, at the end of the walk and within a leap.
func TestLeapingTimerIsDistributedAsThePlainOne(t *testing.T) {
	const samples, steps = 10_000, 400
	random := rand.New(rand.NewPCG(1, 2))
	bridge := rand.New(rand.NewPCG(3, 4))
	for _, c := range [][2]float64{{0.25, 0.15}, {0.001, 0.15}, {0.7, 0.25}, {0.25, 1}} {
		slope, noise := c[0], c[1]
		for _, at := range []int{steps / 3, steps} {
			var ours, plain []float64
			for range samples {
				step := 0
				walk{slope * 0.01, noise * noise * slope * 0.01}.run(0, steps, random, bridge, func(psi float64) {
					step++
					if step == at {
						ours = append(ours, psi)
					}
				})
				plain = append(plain, plainTimer(at, slope, 0.01, noise, random))
			}
			slices.Sort(ours)
			slices.Sort(plain)
			for _, value := range ours {
				below, _ := slices.BinarySearch(ours, value)
				plainBelow, _ := slices.BinarySearch(plain, value)
				if gap := math.Abs(float64(below-plainBelow)) / samples; gap > 2*math.Sqrt(2.0/samples) {
					t.Fatalf("slope %v, noise %v, step %d: the distributions differ by %v", slope, noise, at, gap)
				}
			}
		}
	}
}

func TestSmoothTimerMatchesTheSteppedOne(t *testing.T) {
	const draws = 40_000
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		slope, noise float64
		steps        int
	}{{0.001, 0.15, 500}, {0.02, 0.3, 500}, {0.2, 0.15, 500}, {0.2, 0.5, 50}, {0.2, 0.2, 1400}} {
		w := walk{c.slope / 100, c.noise * c.noise * c.slope / 100}
		var stepped, smooth conditioning.Spread
		for range draws {
			stepped.Add(w.run(0, c.steps, random, nil, nil))
			smooth.Add(w.reflect(w.reflect(0, c.steps/2, random), c.steps/2, random))
		}
		if sd := stepped.Deviation(); math.Abs(smooth.Mean-stepped.Mean) > 0.05*sd || math.Abs(smooth.Deviation()/sd-1) > 0.05 {
			t.Errorf("%+v: %.4f ± %.4f, want %.4f ± %.4f", c, smooth.Mean, smooth.Deviation(), stepped.Mean, sd)
		}
	}
}
