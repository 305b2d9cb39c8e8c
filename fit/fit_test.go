package fit

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/learn"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func experiment(text string) *conditioning.Experiment {
	return must(conditioning.Parse("e.yaml", []byte(text), conditioning.Options{}))
}

// observe runs a design under true parameters, and adds noise to its responses. If every is not 0, it reads the probes
// over time.
func observe(design, truth string, seed uint64, noise, every float64) *Data {
	e := experiment(design + "\nparameters: {" + truth + "}")
	e.Seed = seed
	s, random := must(learn.New(e)), rand.New(rand.NewPCG(seed, 99))
	data := &Data{Timed: every > 0}
	for group := range e.Groups {
		for number := range e.Subjects {
			for subject := s.Subject(group, number); subject.Next(); {
				t := &subject.Trial
				record := func(time, response float64) {
					data.Observations = append(data.Observations, Observation{group, fmt.Sprint(number), t.Number, time, t.Index, Unknown, response + noise*random.NormFloat64()})
				}
				if every == 0 {
					record(0, subject.Run(nil))
				} else if t.Probe {
					subject.Run(&conditioning.Trace{Every: every, Record: func(m *conditioning.Moment) { record(m.Time, m.Response) }})
				} else {
					subject.Run(nil)
				}
			}
		}
	}
	return data
}

func (r *Result) estimate(name string) Estimate {
	return r.Estimates[slices.IndexFunc(r.Estimates, func(e Estimate) bool { return e.Name == name })]
}

const (
	compounds = "subjects: 8\ngroups: {g: {one: '!20A+/20B+', two: '!15AB/15A+'}, h: {one: 20AB+, two: 20B}}"
	relearn   = "model: rwddm\nsubjects: 20\ndurations: 5\ngroups: {g: {a: 60A+, b: 40A, c: 30A+@9}}"
	peak      = "model: rwddm\nsubjects: 40\ngroups: {g: {a: 60A+@8/15#A@20}}"
)

var recoveries = map[string]struct {
	design, truth string
	noise, every  float64
	want          map[string]float64
}{
	"rw": {compounds, "alpha: {A: 0.7, B: 0.2}, beta_on: 0.4, beta_off: 0.15, lambda: 3", 0.15, 0,
		map[string]float64{"alpha.A": 0.7, "alpha.B": 0.2, "beta_off": 0.15, "lambda": 3}},
	"rwddm by trial": {relearn, "alpha_t: 0.2, alpha_v: 0.06, sigma: 0.45, reward: 9", 0.05, 0,
		map[string]float64{"alpha_t": 0.2, "alpha_v": 0.06, "sigma": 0.45, "reward": 9}},
	"rwddm over time": {peak, "alpha_t: 0.2, alpha_v: 0.06, sigma: 0.2, reward: 9", 0.05, 1,
		map[string]float64{"alpha_v": 0.06, "sigma": 0.2, "reward": 9, "alpha_t": 0.2}},
}

func TestRecoversKnownParameters(t *testing.T) {
	for name, c := range recoveries {
		t.Run(name, func(t *testing.T) {
			if strings.HasPrefix(name, "rwddm") { // a noisy fit simulates thousands of subjects
				tooltest.Long(t)
			}
			t.Parallel()
			var options Options
			for name := range c.want {
				options.Free = append(options.Free, name)
			}
			slices.Sort(options.Free)
			r := must(Fit(t.Context(), experiment(c.design), observe(c.design, c.truth, 3, c.noise, c.every), options))
			for name, want := range c.want {
				got := r.estimate(name)
				t.Logf("%s = %v: %.4f %.4f", name, want, got.Value, got.Interval)
				if got.Status != Determined || math.Abs(got.Value-want) > got.Interval[1]-got.Interval[0] || math.Abs(got.Value/want-1) > 0.3 {
					t.Errorf("%s is %v, and was fitted as %+v", name, want, got)
				}
			}
		})
	}
}

func BenchmarkFit(b *testing.B) {
	for name, c := range recoveries {
		e := experiment(c.design)
		data := observe(c.design, c.truth, 4, c.noise, c.every)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Fit(b.Context(), e, data, Options{}))
			}
		})
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	for _, subjects := range []int{1, 8} {
		design := fmt.Sprintf("subjects: %d\ngroups: {g: {a: 25A+, b: 15A}}", subjects)
		covered := 0
		const runs = 300
		for seed := range uint64(runs) {
			r := must(Fit(t.Context(), experiment(design), observe(design, "alpha: 0.5, beta_on: 0.3", seed, 0.05, 0), Options{Starts: 2}))
			if e := r.estimate("alpha × beta_on"); e.Interval[0] < 0.15 && 0.15 < e.Interval[1] {
				covered++
			}
		}
		if share := float64(covered) / runs; share < 0.91 || share > 0.985 {
			t.Errorf("with %d subjects, %.3f of the 95%% intervals hold the truth", subjects, share)
		}
	}
}

func TestSaysWhatTheDataCannotTell(t *testing.T) {
	const design = "subjects: 3\ngroups: {g: {a: 30A+}}"
	data := observe(design, "alpha: 0.5, beta_on: 0.3", 1, 0.02, 0)
	r := must(Fit(t.Context(), experiment(design), data, Options{}))
	if off := r.estimate("beta_off"); !reflect.DeepEqual(r.Confounded, [][]string{{"alpha", "beta_on"}}) || off.Status != Inert || off.Value != 0.4 || r.Rank != 2 {
		t.Errorf("got %+v", r)
	}
	fixed := must(Fit(t.Context(), experiment(design), data, Options{Free: []string{"beta_on", "lambda"}}))
	if math.Abs(fixed.AIC-r.AIC) > 1e-4 || len(fixed.Confounded) > 0 {
		t.Errorf("with alpha fixed, the AIC is %v and not %v, and %v are confounded", fixed.AIC, r.AIC, fixed.Confounded)
	}
	bounded := must(Fit(t.Context(), experiment(design), data, Options{Free: []string{"beta_on=0..0.2", "lambda"}})).estimate("beta_on")
	if bounded.Status != AtBound || math.Abs(bounded.Value-0.2) > 1e-6 {
		t.Errorf("got %+v", bounded)
	}
}

// The figures are from nls in R 4.2, on response ~ lambda * (1 - (1 - rate)^(trial - 1)).
func TestAgreesWithR(t *testing.T) {
	e := experiment("parameters: {alpha: 1}\ngroups: {g: {a: 8A+}}")
	data := &Data{}
	for i, response := range []float64{0.1, 2.2, 3.4, 4.9, 5.1, 6.2, 6.1, 6.8} {
		data.Observations = append(data.Observations, Observation{Trial: i + 1, Kind: Unknown, Reinforced: Unknown, Response: response})
	}
	r := must(Fit(t.Context(), e, data, Options{Free: []string{"beta_on", "lambda"}}))
	got := []float64{r.Estimates[0].Value, r.Estimates[1].Value, r.Estimates[1].Interval[1], r.AIC, r.BIC}
	for i, want := range []float64{0.281321, 7.376326, 8.329459, 4.003038, 4.241363} {
		if math.Abs(got[i]-want) > 1e-4 {
			t.Errorf("figure %d is %v, want %v", i, got[i], want)
		}
	}
}

func TestReadsWhatLearnWrites(t *testing.T) {
	const design = "subjects: 3\ngroups: {-g: {a: {trials: '!10AB+/10A', reinforcement: 0.6}, b: 5B}}"
	var text bytes.Buffer
	truth := experiment(design + "\nseed: 8\nparameters: {beta_on: 0.7, beta_off: 0.1}")
	if err := must(learn.New(truth)).WriteTrials(t.Context(), &text); err != nil {
		t.Fatal(err)
	}
	e := experiment(design)
	r := must(Fit(t.Context(), e, must(ParseData("d.csv", text.Bytes(), e, "")), Options{Free: []string{"beta_on", "beta_off"}}))
	if r.Observations != 75 || r.RMSE > 1e-8 || r.Simulated != 0 || math.Abs(r.Estimates[0].Value-0.7) > 1e-6 {
		t.Errorf("got %+v", r)
	}
}

func TestUntidyDataReadTheSame(t *testing.T) {
	e := experiment("groups: {対照: {a: 2A+, b: 2A}}")
	want := must(ParseData("d.csv", []byte("trial,response\n1,0\n2,-0.5\n3,1.25\n"), e, ""))
	for _, text := range []string{
		"\uFEFFLicks, day 1\r\n\r\nTrial;Response (Hz);GROUP\r\n1;0;対照\r\n;;\r\n2;−0,5;対照\r\n3;1,25;対照\r\n",
		"phase\ttrial\tresponse\tnote\nA\t1\t0\t\na\t2\t-.5\tslept\nb\t1\t1.25\n",
		`"","trial","response"` + "\n\"1\",1,0\n\"2\",2.0,-5e-1\n\"3\",3,1.25",
	} {
		if got, err := ParseData("d.csv", []byte(text), e, ""); err != nil || !reflect.DeepEqual(got.Observations, want.Observations) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestBadDataNameTheirFault(t *testing.T) {
	e := experiment("groups: {g: {a: 2A+, b: 2A}}")
	for text, want := range map[string]string{
		"trial,licks\n1,2":                   `d.csv:1:1: there is no column "response"`,
		"trial,response\n5,2":                "d.csv:2:1: the trial cannot be \"5\"; group g has trials 1 to 4",
		"trial,response\n1,high":             `d.csv:2:3: "high" is not a number`,
		"trial;response\n1;1,250":            "could be two different numbers",
		"trial,time,response\n1,1,1":         "model rw has no time",
		"trial,response,Response\n1,1,1":     "two columns",
		"group,trial,response\nh,1,1":        `unknown group "h"`,
		"trial,trial_type,response\n3,B,1":   "those are the ones in phase b",
		"phase,trial,response\nb,1,1\nb,3,1": "d.csv:3:3: phase b has 2 trials",
	} {
		if _, err := ParseData("d.csv", []byte(text), e, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParseData(f *testing.F) {
	f.Add(false, "title\ngroup;subject;phase;trial;trial_type;reinforced;response\ng;1;a;1;A(US);1;0,5\ng;1;b;2;A;0;NA\nh;2;a;2;B(US);1;3")
	f.Add(true, "group,trial,time (s),response\ng,1,0.5,1\ng,3,2,-1e3\nh,1,0,0")
	const groups = "groups: {g: {a: '!2A(US)/1B', b: 2A}, h: {a: 3B(US)}}"
	untimed := experiment(groups)
	withTimes := experiment("durations: 2\nparameters: {noise: 0}\n" + groups)
	f.Fuzz(func(t *testing.T, timed bool, text string) {
		e := untimed
		if timed {
			e = withTimes
		}
		data, err := ParseData("d.csv", []byte(text), e, "")
		if err != nil {
			return
		}
		if result, err := Fit(t.Context(), e, data, Options{Free: []string{Baseline}, Starts: 1}); err == nil && math.IsNaN(result.RMSE+result.Estimates[0].Value) {
			t.Errorf("the fit is %+v", result)
		}
	})
}

func TestTrialsAreReadByTheirMeaning(t *testing.T) {
	e := experiment("groups: {g: {a: '!2A+/2A-/2B(tone)>(US)/2#(tone)'}}")
	for text, want := range map[string][2]int{
		"trial_type\n1,0,A(US)":            {0, Unknown},
		"trial_type\n1,0,a+":               {0, Unknown},
		"trial_type\n1,0,A":                {1, Unknown},
		"trial_type,reinforced\n1,0,A,1.0": {0, 1},
		"trial_type\n1,0,(tone)B+":         {2, Unknown},
		"trial_type\n1,0,Tone":             {3, Unknown},
		"trial_type,reinforced\n1,0,NA,NA": {Unknown, Unknown},
		"stimulus\n1,0,A":                  {Unknown, Unknown},
		"stimulus,reinforced\n1,0,A,yes":   {0, 1},
		"stimulus\n1,0,tone":               {3, Unknown},
	} {
		data, err := ParseData("d.csv", []byte("trial,response,"+text), e, "")
		if err != nil || [2]int{data.Observations[0].Kind, data.Observations[0].Reinforced} != want {
			t.Errorf("%q gives %+v, %v; want %v", text, data, err, want)
		}
	}
}

func TestTrialsRunOnThroughSessions(t *testing.T) {
	e := experiment("groups: {g: {a: 4A+, b: 2A}}")
	for text, want := range map[string][]int{
		"session,trial,response\n2,3,0\n1,1,0\n1,3,NA\n2,1,0":                         {6, 1, 3, 4},
		"session,trial,response\n2.0,2,0\n1.0,4,0":                                    {6, 4},
		"day,trial,response\nd10,2,0\nd9,4,0":                                         {6, 4},
		"session,trial,response\n2027-1-10,2,0\n2027-1-9,4,0":                         {6, 4},
		"session,trial,response\n1,3,0\n2,4,0\n2,6,0":                                 {3, 4, 6},
		"phase,session,trial,response\na,1,2,0\na,2,2,0\nb,1,1,0":                     {2, 4, 5},
		"phase,session,trial,response\na,1,3,0\na,2,1,0\nb,2,3,0":                     {3, 4, 6},
		"subject,session,trial,response\nx,1,2,0\nx,2,4,0\nx,2,1,0\ny,1,5,0\ny,2,1,0": {2, 6, 3, 5, 6},
	} {
		data, err := ParseData("d.csv", []byte(text), e, "")
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		var got []int
		for _, o := range data.Observations {
			got = append(got, o.Trial)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives trials %v, want %v", text, got, want)
		}
	}
}

func TestAmbiguousDataAreRefused(t *testing.T) {
	const plain, timed = "groups: {g: {a: 2A+, b: 8A}}", "durations: 120\ngroups: {g: {a: 9A+}}"
	for _, c := range []struct{ design, text, want string }{
		{plain, "trial,response\n1,0\n1,0", "d.csv:3:1: this is a second response for the trial on line 2"},
		{plain, "rat,trial,response\nx,1,0\ny,1,1", `if "rat" tells them apart`},
		{plain, "subject,trial,response\nx,1,0\n,2,1", "this row has no subject"},
		{plain, "subject,trial,response\n\x8e\xc0,1,0", "save the file as UTF-8"},
		{plain, "group,trial,response\n\x8e\xc0,1,0", "save the file as UTF-8"},
		{plain, "session,trial,response\n1,1,0\n1,3,0\n2,1,0\n2,5,0", "not known where each starts"},
		{plain, "session,trial,response\n1,6,0\n2,1,0\n2,6,0", "the sessions have 12 trials between them"},
		{plain, "session,trial,response\n2,1,0\n2,2,0", "not known where each starts"},
		{"groups: {g: {a: 20A+}}", "session,trial,response\n2,1,0\n2,2,0\n2,3,0\n2,4,0\n2,5,0\n2,6,0\n2,7,0\n2,8,0\n2,9,0\n2,10,0", "not known where each starts"},
		{plain, "session,trial,response\nmon,5,0\ntue,5,0", "number the sessions"},
		{plain, "phase,trial,response\na,1,0\nb,4,1", "could be trial 4 or trial 6"},
		{plain, "trial,response,reinforced\n3,1,1", "no trial of phase b has the US"},
		{plain, "trial,response,trial_type,reinforced\n3,1,A,1", "the design's A has no US"},
		{plain, "trial,response,trial_type\n1,0,A+\n2,1,A\n3,1,A\n4,1,A", "give reinforced for every trial"},
		{"groups: {g: {a: '!2A+/2A'}}", "trial,response,trial_type\n1,0,A\n2,1,A\n3,1,A\n4,1,A", "none is the design's A+"},
		{timed, "trial,time (frames),response\n1,1,1", `"frames" is not a unit of time`},
		{timed, "trial,time,response\n1,1,1\n1,2,1", "they may not be seconds"},
		{timed, "trial,time (min),response\n1,3,1", "the time cannot be 180 s"},
		{timed, "trial,duration,response\n1,30,1", "no stimulus lasts 30 s"},
	} {
		e := experiment(c.design)
		data, err := ParseData("d.csv", []byte(c.text), e, "")
		if err == nil {
			_, err = Fit(t.Context(), e, data, Options{Free: []string{Baseline}})
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %s", c.text, err, c.want)
		}
	}
}

// With two trials of a block of three left out, the prediction must be the mean over their two orders alone.
func TestAverageIsConditionedOnTheData(t *testing.T) {
	e := experiment("parameters: {alpha: 1, beta_on: 0.5, beta_off: 0.5}\ngroups: {g: {a: '!A+/A-/B+', b: 2#A}}")
	data := must(ParseData("d.csv", []byte("trial,trial_type,response\n2,B+,0\n4,#A,0.375\n5,#A,0.375"), e, ""))
	if _, err := Fit(t.Context(), e, data, Options{Free: []string{"lambda"}}); err == nil {
		t.Error("the order was guessed")
	}
	// A+ then A- leaves 0.25, and A- then A+ leaves 0.5.
	if r := must(Fit(t.Context(), e, data, Options{Free: []string{"lambda"}, Average: true})); math.Abs(r.Estimates[0].Value-1) > 0.04 {
		t.Errorf("got %+v", r.Estimates)
	}
}

func TestAlphaIsFreedForEachStimulusThatHasItsOwn(t *testing.T) {
	const design = "groups: {g: {a: 9A+/9B+}}"
	data := observe(design, "alpha: {A: 0.7, B: 0.2}", 1, 0, 0)
	r := must(Fit(t.Context(), experiment(design+"\nparameters: {alpha: {A: 0.5, B: 0.5}}"), data, Options{Free: []string{"alpha"}}))
	if a, b := r.estimate("alpha.A").Value, r.estimate("alpha.B").Value; math.Abs(a-0.7)+math.Abs(b-0.2) > 1e-6 {
		t.Errorf("got %+v", r.Estimates)
	}
}
