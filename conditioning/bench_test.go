package conditioning

import (
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"
)

// BenchmarkRescorlaWagner runs a three-cue design on one core, beside a loop over dense cue vectors.
func BenchmarkRescorlaWagner(b *testing.B) {
	const trials = 3_000_000
	s := simulate(b, parse(b, "groups: {g: {p: 1000000A(US)/1000000AB/1000000BC(US)}}"))
	for b.Loop() {
		for subject := s.Subject(0, 0); subject.Next(); {
			subject.Run(nil)
		}
	}
	ours := b.Elapsed().Seconds() / float64(b.N)

	cues, lambdas, strengths := [][]float64{{1, 0, 0}, {1, 1, 0}, {0, 1, 1}}, []float64{1, 0, 1}, make([]float64, 3)
	start := time.Now()
	for trial := range trials {
		x, expected := cues[trial%3], 0.0
		for i := range x {
			expected += strengths[i] * x[i]
		}
		for i := range x {
			strengths[i] += 0.16 * (lambdas[trial%3] - expected) * x[i]
		}
	}
	b.ReportMetric(trials/ours/1e6, "Mtrials/s")
	b.ReportMetric(trials/time.Since(start).Seconds()/1e6, "plain-Mtrials/s")
}

// BenchmarkRWDDM runs 1,000 subjects through acquisition, extinction and reacquisition, beside a plain loop.
func BenchmarkRWDDM(b *testing.B) {
	e := load(b, "../examples/conditioning/acquisition.yaml")
	e.Subjects = 1000
	s := simulate(b, e)
	start := time.Now()
	var final Spread
	for subject := range uint64(e.Subjects) {
		random, strength, slope := rand.New(rand.NewPCG(subject, 1)), 0.0, 0.001
		for trial := range 260 {
			psi, reward := plainTimer(500, slope, 0.01, 0.15, random), 4.0
			if trial >= 80 && trial < 180 {
				reward = 0
			}
			x := math.Exp(-(psi - 1) * (psi - 1) / (2 * 0.3 * 0.3))
			strength, slope = strength+0.1*(reward*slope/psi-strength*x)*x, slope+0.1*slope*(1-psi)/psi
		}
		final.Add(strength)
	}
	plain := time.Since(start)
	for name, cores := range map[string]int{"one core": 1, "all cores": runtime.GOMAXPROCS(0)} {
		b.Run(name, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			for b.Loop() {
				summaries, err := s.Summarize(b.Context(), 260)
				if err != nil || math.Abs(summaries[0].Strengths[0][259].Mean-final.Mean) > 0.01 {
					b.Fatalf("the mean differs from the plain loop's %v: %v", final.Mean, err)
				}
			}
			b.ReportMetric(float64(plain)*float64(b.N)/float64(b.Elapsed()), "times-faster")
		})
	}
}

// BenchmarkCSV shows that memory does not grow with the number of trials.
func BenchmarkCSV(b *testing.B) {
	for _, trials := range []string{"100000", "1000000"} {
		s := simulate(b, parse(b, `groups: {g: {p: "!`+trials+`A(US)/`+trials+`AB/`+trials+`B(US)"}}`))
		b.Run(trials, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := s.WriteTrials(b.Context(), io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
