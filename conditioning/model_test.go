package conditioning

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
)

func TestOutsideAnswers(t *testing.T) {
	for _, path := range tooltest.Cases(t, "conditioning/*.yaml") {
		data, err := os.ReadFile(strings.TrimSuffix(path, "yaml") + "expected.csv")
		if err != nil {
			t.Fatal(err)
		}
		key := func(r record) string {
			if r["strength_after"] != "" && r["group"] == "" || r["slope_after"] != "" {
				return r["trial"]
			}
			return r["group"] + r["trial"] + r["trial_type"] + r["stimulus"]
		}
		got := map[string]record{}
		for _, r := range records(t, trialsCSV(t, load(t, path))) {
			got[key(r)] = r
		}
		for _, want := range records(t, data) {
			for column, tolerance := range map[string]float64{"strength_before": 1e-12, "strength_after": 0.002, "slope_after": 0.0005} {
				if want[column] != "" && math.Abs(got[key(want)].number(column)-want.number(column)) > tolerance {
					t.Errorf("%s: got %v, want %v", path, got[key(want)], want)
				}
			}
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
		subject := simulate(t, parse(t, `groups: {g: {p: "`+trials+`"}}`)).Subject(0, 0)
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

// plainTimer takes every step.
func plainTimer(steps int, slope, dt, noise float64, random *rand.Rand) (psi float64) {
	drift, spread := slope*dt, noise*math.Sqrt(slope*dt)
	for range steps {
		if psi += drift + spread*random.NormFloat64(); psi < 0.001 {
			psi = 0.001
		} else if psi > 3 {
			psi = 3
		}
	}
	return psi
}

func TestNoiselessCompoundFollowsTheEquations(t *testing.T) {
	subject := simulate(t, parse(t, "parameters: {noise: 0, compound: sum}\ndurations: {A: 5, B: 2}\ngroups: {g: {p: 60AB+/20A/20A@20}}")).Subject(0, 0)
	strength, slope := [2]float64{}, [2]float64{0.001, 0.001}
	for subject.Next() {
		trial := subject.Trial
		var psi, x [2]float64
		expected, reward := 0.0, map[bool]float64{true: 4}[trial.Reinforced]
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

// The two-sample Kolmogorov-Smirnov test, at the end of the walk and within a leap.
func TestLeapingTimerIsDistributedAsThePlainOne(t *testing.T) {
	const samples, steps = 10_000, 400
	random, detail := rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewPCG(3, 4))
	for _, c := range [][2]float64{{0.25, 0.15}, {0.001, 0.15}, {0.7, 0.25}, {0.25, 1}} {
		slope, noise := c[0], c[1]
		for _, at := range []int{steps / 3, steps} {
			var ours, plain []float64
			for range samples {
				step := 0
				walk{slope * 0.01, noise * noise * slope * 0.01}.run(0, steps, random, detail, func(psi float64) {
					if step++; step == at {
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

const noisy = `subjects: 40
parameters: {timers: {A: 2}, compound: sum}
durations: {A: [1, 3], B: 1..2}
groups:
  g: {p: {trials: "!60AB(US)/30#A", reinforcement: 0.75}}
  h: {p: 70B+}`

func TestResultsDependOnTheSeedAlone(t *testing.T) {
	e := parse(t, noisy)
	run := func(cores int) ([]byte, []*Summary) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		summaries, err := simulate(t, e).Summarize(t.Context(), 10)
		if err != nil {
			t.Fatal(err)
		}
		return trialsCSV(t, e), summaries
	}
	text, summaries := run(1)
	if again, summariesAgain := run(7); !bytes.Equal(text, again) || !reflect.DeepEqual(summaries, summariesAgain) {
		t.Error("the number of cores changed the results")
	}

	// Tracing trials changes nothing, and a trace ends on the trial's own response if that is at the end of a step.
	s := simulate(t, e)
	for plain, watched := s.Subject(0, 3), s.Subject(0, 3); plain.Next() && watched.Next(); {
		var last float64
		response := watched.Run(&Trace{Record: func(m *Moment) { last = m.Response }})
		onStep := e.Parameters.instant(slices.Max(watched.Trial.Durations)).part == 0
		if response != plain.Run(nil) || onStep && last != response || !slices.Equal(plain.Units(), watched.Units()) {
			t.Fatalf("trial %d differs when traced", plain.Trial.Number)
		}
	}

	var final, reinforced, duration Spread
	for _, r := range records(t, text) {
		if r["group"] == "h" && r["trial"] == "70" {
			final.Add(r.number("strength_after"))
		}
		if r["trial_type"] == "AB(US)" && r["stimulus"] == "B" {
			reinforced.Add(r.number("reinforced"))
			duration.Add(r.number("duration"))
		}
	}
	if got := summaries[1].Strengths[0][9]; got.Count != 40 || math.Abs(got.Mean-final.Mean)+math.Abs(got.Deviation()-final.Deviation()) > 1e-12 {
		t.Errorf("the summary has %v, and the CSV %v", got, final)
	}
	if math.Abs(reinforced.Mean-0.75) > 0.03 || math.Abs(duration.Mean-1.5) > 0.03 || math.Abs(duration.Deviation()-0.289) > 0.02 {
		t.Errorf("reinforcement is %v and duration %v", reinforced, duration)
	}
	if e.Seed++; bytes.Equal(trialsCSV(t, e), text) {
		t.Error("the seed changed nothing")
	}
}

func TestTrialsAllocateNothing(t *testing.T) {
	subject := simulate(t, parse(t, strings.Replace(noisy, "!60AB(US)/30#A", "!6000AB(US)/3000#A", 1))).Subject(0, 0)
	step := func() {
		subject.Next()
		subject.Run(nil)
	}
	if allocations := testing.AllocsPerRun(1000, step); allocations > 0 {
		t.Errorf("a trial allocates %v times", allocations)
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
		var stepped, smooth Spread
		for range draws {
			stepped.Add(w.run(0, c.steps, random, nil, nil))
			smooth.Add(w.glide(w.glide(0, c.steps/2, random), c.steps/2, random))
		}
		if sd := stepped.Deviation(); math.Abs(smooth.Mean-stepped.Mean) > 0.05*sd || math.Abs(smooth.Deviation()/sd-1) > 0.05 {
			t.Errorf("%+v: %.4f ± %.4f, want %.4f ± %.4f", c, smooth.Mean, smooth.Deviation(), stepped.Mean, sd)
		}
	}
}

func TestDurationsAreExactAtAnyStep(t *testing.T) {
	for _, dt := range []string{"0.01", "0.3", "2"} {
		e := parse(t, "parameters: {noise: 0, compound: nearest, dt: "+dt+"}\ndurations: {A: 5, B: 2.125}\ngroups: {g: {p: 300AB+}}")
		subject := simulate(t, e).Subject(0, 0)
		var last Moment
		for subject.Next() {
			subject.Run(&Trace{Record: func(m *Moment) { last = *m }})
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
			e := parse(t, fmt.Sprintf("parameters: {noise: 0, dt: 1, compound: %s}\ngroups: {g: {p: '3000%s'}}", rule, trials))
			final := summarize(t, e).summaries[0].Strengths[0]
			if grows := math.Abs(final[len(final)-1].Mean) > 3; grows != (e.Runaway() != nil) {
				t.Errorf("%s under %s ends at %v, and Runaway gives %v", trials, rule, final[len(final)-1].Mean, e.Runaway())
			}
		}
	}
}

func TestAnInhibitorPeaksAtItsTrough(t *testing.T) {
	e := parse(t, "durations: 10\nsubjects: 20\ngroups: {g: {ci: '!100A+/100AX-', test: 1#X@30}}")
	if time, response := summarize(t, e).summaries[0].Probes[0].Peak(); math.Abs(time-10) > 1.5 || response > -0.2 {
		t.Errorf("the peak is %v at %v s", response, time)
	}
}
