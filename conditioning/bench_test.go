package conditioning_test

import (
	"io"
	"testing"
	"time"

	"example.com/ashinami/conditioning/internal/subjecttest"
)

// BenchmarkRescorlaWagner runs a three-cue design on one core, beside a loop over dense cue vectors.
func BenchmarkRescorlaWagner(b *testing.B) {
	const trials = 3_000_000
	s := subjecttest.Simulate(b, subjecttest.Parse(b, "groups: {g: {p: 1000000A(US)/1000000AB/1000000BC(US)}}"))
	for b.Loop() {
		for subject := s.Subject(0, 0); subject.Next(); {
			subject.Run(nil)
		}
	}
	ours := b.Elapsed().Seconds() / float64(b.N)

	cues := [][]float64{{1, 0, 0}, {1, 1, 0}, {0, 1, 1}}
	lambdas := []float64{1, 0, 1}
	strengths := make([]float64, 3)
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

// BenchmarkCSV shows that memory does not grow with the number of trials.
func BenchmarkCSV(b *testing.B) {
	for _, trials := range []string{"100000", "1000000"} {
		s := subjecttest.Simulate(b, subjecttest.Parse(b, `groups: {g: {p: "!`+trials+`A(US)/`+trials+`AB/`+trials+`B(US)"}}`))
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
