package conditioning_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/internal/subjecttest"
	"example.com/ashinami/conditioning/rwddm"
)

// TestOutsideAnswers compares with calmr's numbers, and with those of the script of RWDDM's authors.
func TestOutsideAnswers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	tolerances := map[string]float64{"strength_before": 1e-12, "strength_after": 0.002, "slope_after": 0.0005}
	key := func(r subjecttest.Record) string {
		if r["slope_after"] != "" { // the script has one group and one stimulus
			return r["trial"]
		}
		return r["group"] + r["trial"] + r["trial_type"] + r["stimulus"]
	}
	for _, path := range paths {
		data, err := os.ReadFile(strings.TrimSuffix(path, "yaml") + "expected.csv")
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]subjecttest.Record{}
		for _, r := range subjecttest.Records(t, subjecttest.TrialsCSV(t, subjecttest.Load(t, path))) {
			got[key(r)] = r
		}
		compared := 0
		for _, want := range subjecttest.Records(t, data) {
			for column, tolerance := range tolerances {
				if want[column] == "" {
					continue
				}
				compared++
				if math.Abs(got[key(want)].Number(column)-want.Number(column)) > tolerance {
					t.Errorf("%s: got %v, want %v", path, got[key(want)], want)
				}
			}
		}
		if compared == 0 {
			t.Errorf("%s has no answers", path)
		}
	}
}

func TestRescorlaWagnerByHand(t *testing.T) {
	for trials, want := range map[string][]float64{
		"10A(US)":              {1 - math.Pow(0.84, 10)},
		"10A>(US)":             {1 - math.Pow(0.84, 10)},
		"A+/AB+":               {0.16 + 0.16*0.84, 0.16 * 0.84},
		"A+/#A/A-":             {0.16 * 0.84},
		"A+/B+/A>B>(US)":       {0.16 * 0.84, 0.16 + 0.16*0.84}, // A is two periods from the US
		"A>B(US)/(US)>C/3+/#C": {0.16, 0.16, 0},
	} {
		subject := subjecttest.Simulate(t, subjecttest.Parse(t, `groups: {g: {p: "`+trials+`"}}`)).Subject(0, 0)
		for subject.Next() {
			subject.Run(nil)
		}
		for i, unit := range subject.Units() {
			if math.Abs(unit.Strength-want[i]) > 1e-15 {
				t.Errorf("%s: got %v, want %v", trials, subject.Units(), want)
			}
		}
	}
}

const noisy = `subjects: 40
parameters: {timers: {A: 2}, compound: sum}
durations: {A: [1, 3], B: 1..2}
groups:
  g: {p: {trials: "!60AB(US)/30#A", reinforcement: 0.75}}
  h: {p: 70B+}`

func TestResultsDependOnTheSeedAlone(t *testing.T) {
	e := subjecttest.Parse(t, noisy)
	run := func(cores int) ([]byte, []*conditioning.Summary) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		summaries, err := subjecttest.Simulate(t, e).Summarize(t.Context(), 10)
		if err != nil {
			t.Fatal(err)
		}
		return subjecttest.TrialsCSV(t, e), summaries
	}
	text, summaries := run(1)
	if again, summariesAgain := run(7); !bytes.Equal(text, again) || !reflect.DeepEqual(summaries, summariesAgain) {
		t.Error("the number of cores changed the results")
	}

	// Tracing trials changes nothing, and a trace ends on the trial's own response if that is at the end of a step.
	s := subjecttest.Simulate(t, e)
	for plain, watched := s.Subject(0, 3), s.Subject(0, 3); plain.Next() && watched.Next(); {
		var last float64
		response := watched.Run(&conditioning.Trace{Record: func(m *conditioning.Moment) { last = m.Response }})
		onStep := new(rwddm.ParametersOf(e)).WholeSteps(conditioning.Duration{Seconds: []float64{slices.Max(watched.Trial.Durations)}})
		if response != plain.Run(nil) || onStep && last != response || !slices.Equal(plain.Units(), watched.Units()) {
			t.Fatalf("trial %d differs when traced", plain.Trial.Number)
		}
	}

	var final, reinforced, duration conditioning.Spread
	for _, r := range subjecttest.Records(t, text) {
		if r["group"] == "h" && r["trial"] == "70" {
			final.Add(r.Number("strength_after"))
		}
		if r["trial_type"] == "AB(US)" && r["stimulus"] == "B" {
			reinforced.Add(r.Number("reinforced"))
			duration.Add(r.Number("duration"))
		}
	}
	if got := summaries[1].Strengths[0][9]; got.Count != 40 || math.Abs(got.Mean-final.Mean)+math.Abs(got.Deviation()-final.Deviation()) > 1e-12 {
		t.Errorf("the summary has %v, and the CSV %v", got, final)
	}
	if math.Abs(reinforced.Mean-0.75) > 0.03 || math.Abs(duration.Mean-1.5) > 0.03 || math.Abs(duration.Deviation()-0.289) > 0.02 {
		t.Errorf("reinforcement is %v and duration %v", reinforced, duration)
	}
	e.Seed++
	if bytes.Equal(subjecttest.TrialsCSV(t, e), text) {
		t.Error("the seed changed nothing")
	}
}

func TestTrialsAllocateNothing(t *testing.T) {
	subject := subjecttest.Simulate(t, subjecttest.Parse(t, strings.Replace(noisy, "!60AB(US)/30#A", "!6000AB(US)/3000#A", 1))).Subject(0, 0)
	step := func() {
		subject.Next()
		subject.Run(nil)
	}
	if allocations := testing.AllocsPerRun(1000, step); allocations > 0 {
		t.Errorf("a trial allocates %v times", allocations)
	}
}
