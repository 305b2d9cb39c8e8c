package rwddm

import (
	"math"
	"slices"
	"testing"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/internal/subjecttest"
	"example.com/ashinami/internal/tooltest"
)

// outcome is an example's results. Run these tests with -v to see the figures in the manual.
type outcome struct {
	*testing.T
	e         *conditioning.Experiment
	summaries []*conditioning.Summary
}

func runExample(t *testing.T, name string) outcome {
	t.Parallel()
	e := subjecttest.Load(t, "../../examples/conditioning/"+name+".yaml")
	e.Subjects = 60
	return summarize(t, e)
}

func summarize(t *testing.T, e *conditioning.Experiment) outcome {
	summaries, err := subjecttest.Simulate(t, e).Summarize(t.Context(), 2000)
	if err != nil {
		t.Fatal(err)
	}
	return outcome{t, e, summaries}
}

func (o outcome) strength(group, unit, trial int) conditioning.Spread {
	s := o.summaries[group].Strengths[unit][trial-1]
	o.Logf("%s: strength of %s after trial %d is %.3g ± %.2g", o.e.Groups[group].Name, o.e.Groups[group].Stimuli[unit], trial, s.Mean, s.Deviation())
	return s
}

// below asserts a difference of more than four standard errors.
func (o outcome) below(low, high conditioning.Spread) {
	o.Helper()
	variance := func(s conditioning.Spread) float64 { return s.Deviation() * s.Deviation() / float64(s.Count) }
	if high.Mean-low.Mean <= 4*math.Sqrt(variance(low)+variance(high)) {
		o.Errorf("%v is not clearly below %v", low.Mean, high.Mean)
	}
}

func (o outcome) near(what string, got, want, tolerance float64) {
	o.Helper()
	o.Logf("%s is %.3g", what, got)
	if math.Abs(got-want) > tolerance*math.Abs(want) {
		o.Errorf("%s is %v, want about %v", what, got, want)
	}
}

func at(p conditioning.Probe, seconds float64) conditioning.Spread {
	i, _ := slices.BinarySearch(p.Times, seconds-1e-9)
	return p.Curve[i]
}

func (o outcome) peak(p conditioning.Probe) (float64, conditioning.Spread) {
	time, response := p.Peak()
	o.Logf("%s peaks at %.3g s, at %.3g", p.Type.Name, time, response)
	return time, at(p, time)
}

func TestReacquisitionIsFaster(t *testing.T) {
	o := runExample(t, "acquisition")
	reach := func(from int) float64 {
		return float64(1 + slices.IndexFunc(o.summaries[0].Strengths[0][from:], func(s conditioning.Spread) bool { return s.Mean >= 0.4 }))
	}
	o.near("strength", o.strength(0, 0, 80).Mean, 0.86, 0.1)
	o.near("slope", 1/o.summaries[0].Intervals[0][79].Mean, 0.2, 0.05)
	o.near("trials to 0.4", reach(0), 19, 0.15)
	o.near("trials to 0.4 again", reach(180), 7, 0.2)
	o.below(o.strength(0, 0, 180), o.strength(0, 0, 10))
	o.below(o.strength(0, 0, 10), o.strength(0, 0, 190))
}

func TestExtinctionAtANewDuration(t *testing.T) {
	o := runExample(t, "extinction-duration")
	o.strength(2, 0, 150)
	same := o.strength(2, 0, 170)
	o.below(same, o.strength(0, 0, 170))
	o.below(same, o.strength(1, 0, 170))
	for group, want := range []float64{40, 10, 20} {
		o.near("interval", o.summaries[group].Intervals[0][269].Mean, want, 0.05)
	}
}

func TestLatentInhibition(t *testing.T) {
	o := runExample(t, "latent-inhibition")
	o.below(o.strength(0, 0, 80+30), o.strength(1, 0, 30))
	o.near("final strength", o.strength(0, 0, 330).Mean, o.strength(1, 0, 250).Mean, 0.03)
}

func TestBlocking(t *testing.T) {
	o := runExample(t, "blocking")
	o.below(o.strength(0, 1, 180), o.strength(1, 1, 60))
	o.below(o.strength(2, 1, 180), conditioning.Spread{Count: 1})
	o.below(conditioning.Spread{Count: 1}, o.strength(3, 1, 60))
}

func TestConditionedInhibitionIsTimed(t *testing.T) {
	tooltest.Long(t)
	o := runExample(t, "conditioned-inhibition")
	alone := o.summaries[0].Probes[0]
	short := o.summaries[0].Probes[1]
	long := o.summaries[0].Probes[2]
	for _, p := range o.summaries[0].Probes {
		t.Logf("%s responds %.3g at 10 s and %.3g at 30 s", p.Type.Name, at(p, 10).Mean, at(p, 30).Mean)
	}
	o.below(at(short, 10), at(long, 10))
	o.below(at(long, 30), at(short, 30))
	o.near("spared early response", at(long, 10).Mean, at(alone, 10).Mean, 0.12)
	o.near("spared late response", at(short, 30).Mean, at(alone, 30).Mean, 0.12)
}

func TestDisinhibitionOfDelay(t *testing.T) {
	tooltest.Long(t)
	o := runExample(t, "disinhibition-of-delay")
	compound, single := o.summaries[0].Probes[0], o.summaries[0].Probes[1]
	for _, p := range o.summaries[0].Probes {
		_, height := p.Peak()
		t.Logf("%s is at half its maximum at %.3g s", p.Type.Name, p.Times[slices.IndexFunc(p.Curve, func(s conditioning.Spread) bool { return s.Mean > height/2 })])
	}
	o.below(at(single, 16), at(compound, 16))
}

func TestCompoundPeak(t *testing.T) {
	tooltest.Long(t)
	o := runExample(t, "compound-peak")
	compoundTime, _ := o.peak(o.summaries[0].Probes[0])
	singleTime, _ := o.peak(o.summaries[0].Probes[1])
	if compoundTime > singleTime-3 {
		t.Error("the compound does not peak earlier")
	}
	o.below(at(o.summaries[0].Probes[1], 35), at(o.summaries[0].Probes[0], 35))
}

func TestISIEffect(t *testing.T) {
	o := runExample(t, "isi-effect")
	middle := o.strength(1, 0, 150)
	o.near("strength at 5 s over 10 s", o.strength(0, 0, 150).Mean/middle.Mean, 2, 0.05)
	o.near("strength at 20 s over 10 s", o.strength(2, 0, 150).Mean/middle.Mean, 0.5, 0.05)
}

func TestMixedIntervalsGiveTwoPeaks(t *testing.T) {
	tooltest.Long(t)
	o := runExample(t, "mixed-intervals")
	two, one := o.summaries[0].Probes[0], o.summaries[1].Probes[0]
	firstTime, first := o.peak(two)
	half := len(two.Times) / 3
	secondTime, second := o.peak(conditioning.Probe{Kind: two.Kind, Times: two.Times[half:], Curve: two.Curve[half:]})
	o.near("first peak", firstTime, 15, 0.12)
	o.near("second peak", secondTime, 75, 0.12)
	o.below(at(two, 35), second)
	o.below(second, first)
	o.below(at(one, 70), at(one, 35))
}

func TestVariableIntervalPeaksEarlier(t *testing.T) {
	tooltest.Long(t)
	o := runExample(t, "variable-interval")
	variable, _ := o.peak(o.summaries[0].Probes[0])
	if fixed, _ := o.peak(o.summaries[1].Probes[0]); variable > fixed-1.5 {
		t.Error("the variable interval does not peak earlier")
	}
}

func TestTemporalAveraging(t *testing.T) {
	o := runExample(t, "temporal-averaging")
	short, _ := o.peak(o.summaries[0].Probes[0])
	long, _ := o.peak(o.summaries[0].Probes[1])
	compound, _ := o.peak(o.summaries[0].Probes[2])
	o.near("long over short", long/short, 2, 0.08)
	o.near("compound", compound, 2/(1/short+1/long), 0.08)
}

func TestOvershadowing(t *testing.T) {
	o := runExample(t, "overshadowing")
	o.below(o.summaries[0].Probes[0].Response, o.summaries[1].Probes[0].Response)
}

func TestOverexpectation(t *testing.T) {
	o := runExample(t, "overexpectation")
	o.near("strength", o.strength(0, 0, 60).Mean, 0.5, 0.02)
	o.below(o.summaries[0].Probes[0].Response, o.summaries[1].Probes[0].Response)
}

func TestWebersLaw(t *testing.T) {
	o := summarize(t, subjecttest.Parse(t, `model: rwddm
subjects: 100
groups:
  short:  {train: 150A+@2,  test: "30A+@2/30#A@6"}
  middle: {train: 150A+@10, test: "30A+@10/30#A@30"}
  long:   {train: 150A+@50, test: "30A+@50/30#A@150"}`))
	s, reference := subjecttest.Simulate(t, o.e), o.summaries[1].Probes[0]
	for group, seconds := range []float64{2, 10, 50} {
		var psi conditioning.Spread
		for number := range 100 {
			for subject := s.Subject(group, number); subject.Next() && subject.Trial.Number <= 150; {
				trace := &conditioning.Trace{Every: seconds, Record: func(m *conditioning.Moment) { psi.Add(m.Units[0].Timer) }}
				if subject.Trial.Number <= 120 {
					trace = nil
				}
				subject.Run(trace)
			}
		}
		o.near("coefficient of variation", psi.Deviation()/psi.Mean, 0.15, 0.05)

		probe := o.summaries[group].Probes[0]
		_, height := probe.Peak()
		_, referenceHeight := reference.Peak()
		for share := 0.1; share < 3; share += 0.1 {
			if gap := at(probe, share*seconds).Mean/height - at(reference, share*10).Mean/referenceHeight; math.Abs(gap) > 0.03 {
				t.Errorf("at %.1f of %v s the scaled curves differ by %v", share, seconds, gap)
			}
		}
	}
}
