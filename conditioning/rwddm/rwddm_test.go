package rwddm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/internal/subjecttest"
)

func TestNoiselessCompoundFollowsTheEquations(t *testing.T) {
	subject := subjecttest.Simulate(t, subjecttest.Parse(t, "parameters: {noise: 0, compound: sum}\ndurations: {A: 5, B: 2}\ngroups: {g: {p: 60AB+/20A/20A@20}}")).Subject(0, 0)
	strength, slope := [2]float64{}, [2]float64{0.001, 0.001}
	for subject.Next() {
		trial := subject.Trial
		var psi, x [2]float64
		var expected, reward float64
		if trial.Reinforced {
			reward = 4
		}
		for i, seconds := range trial.Durations {
			psi[i] = plainTimer(int(seconds*100), slope[i], 0.01, 0, rand.New(rand.NewPCG(0, 0)))
			x[i] = math.Exp(-(psi[i] - 1) * (psi[i] - 1) / (2 * 0.3 * 0.3))
			expected += strength[i] * x[i]
		}
		response := subject.Run(nil)
		for i := range trial.Durations {
			strength[i] += 0.1 * (reward*slope[i]/psi[i] - expected) * x[i]
			slope[i] += 0.1 * slope[i] * (1 - psi[i]) / psi[i]
			if got := subject.Units()[i]; math.Abs(got.Strength-strength[i])+math.Abs(got.Slope-slope[i])+math.Abs(response-expected) > 1e-10 {
				t.Fatalf("trial %d: got %+v, want %v and %v", trial.Number, got, strength[i], slope[i])
			}
		}
	}
}

func TestDurationsAreExactAtAnyStep(t *testing.T) {
	for _, dt := range []string{"0.01", "0.3", "2"} {
		e := subjecttest.Parse(t, "parameters: {noise: 0, compound: nearest, dt: "+dt+"}\ndurations: {A: 5, B: 2.125}\ngroups: {g: {p: 300AB+}}")
		subject := subjecttest.Simulate(t, e).Subject(0, 0)
		var last conditioning.Moment
		for subject.Next() {
			subject.Run(&conditioning.Trace{Record: func(m *conditioning.Moment) { last = *m }})
		}
		for i, seconds := range []float64{5, 2.125} {
			if learned := 1 / subject.Units()[i].Slope; math.Abs(learned-seconds) > 1e-9 {
				t.Errorf("at a step of %s s, %v s is learned as %v", dt, seconds, learned)
			}
			if got, want := last.Units[i].Timer, 1-(5-last.Time)/seconds; math.Abs(got-want) > 1e-9 {
				t.Errorf("at a step of %s s, timer %d is %v at %v s, want %v", dt, i, got, last.Time, want)
			}
		}
	}
}

// Runaway must name just the designs whose strengths are still growing after thousands of trials.
func TestRunawayIsForetold(t *testing.T) {
	for _, rule := range []string{"sum", "nearest", "fastest"} {
		for _, trials := range []string{"AB+@A=10,B=30", "AB+@10", "AB+@10|30", "A+@10/3000AB@A=10,B=30", "A+@10/3000#AB+@A=10,B=30"} {
			e := subjecttest.Parse(t, fmt.Sprintf("parameters: {noise: 0, dt: 1, compound: %s}\ngroups: {g: {p: '3000%s'}}", rule, trials))
			final := summarize(t, e).summaries[0].Strengths[0]
			if grows := math.Abs(final[len(final)-1].Mean) > 3; grows != (e.Runaway() != nil) {
				t.Errorf("%s under %s ends at %v, and Runaway gives %v", trials, rule, final[len(final)-1].Mean, e.Runaway())
			}
		}
	}
}

func TestAnInhibitorPeaksAtItsTrough(t *testing.T) {
	e := subjecttest.Parse(t, "durations: 10\nsubjects: 20\ngroups: {g: {ci: '!100A+/100AX-', test: 1#X@30}}")
	if time, response := summarize(t, e).summaries[0].Probes[0].Peak(); math.Abs(time-10) > 1.5 || response > -0.2 {
		t.Errorf("the peak is %v at %v s", response, time)
	}
}

// BenchmarkRWDDM runs 1,000 subjects through acquisition, extinction and reacquisition, beside a plain loop.
func BenchmarkRWDDM(b *testing.B) {
	e := subjecttest.Load(b, "../../examples/conditioning/acquisition.yaml")
	e.Subjects = 1000
	s := subjecttest.Simulate(b, e)
	start := time.Now()
	var final conditioning.Spread
	for subject := range uint64(e.Subjects) {
		random := rand.New(rand.NewPCG(subject, 1))
		strength := 0.0
		slope := 0.001
		for trial := range 260 {
			psi, reward := plainTimer(500, slope, 0.01, 0.15, random), 4.0
			if trial >= 80 && trial < 180 {
				reward = 0
			}
			x := math.Exp(-(psi - 1) * (psi - 1) / (2 * 0.3 * 0.3))
			strength += 0.1 * (reward*slope/psi - strength*x) * x
			slope += 0.1 * slope * (1 - psi) / psi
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
