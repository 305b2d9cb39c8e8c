package circuit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/rwddm"
)

var models = []*conditioning.Definition{ECAModel, EulerModel}

func parse(t testing.TB, model *conditioning.Definition, text string) *conditioning.Experiment {
	t.Helper()
	e, err := conditioning.Parse("e.yaml", []byte(text), conditioning.Options{Model: model})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func design(t testing.TB, model *conditioning.Definition, text string) *Design {
	t.Helper()
	d, err := New(parse(t, model, text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func simulate(t testing.TB, name *conditioning.Definition, text string) *conditioning.Simulation {
	t.Helper()
	e := parse(t, name, text)
	model, err := rwddm.New(e)
	if name.Circuit() {
		model, err = New(e)
	}
	if err != nil {
		t.Fatal(err)
	}
	s, err := conditioning.NewSimulation(e, model)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// One circuit is scaled for 2.5 to 20 s, and a group for each duration runs acquisition, extinction and reacquisition.
func TestFollowsRealValuedRWDDM(t *testing.T) {
	text, durations := "parameters: {noise: 0}\ngroups:\n", []float64{}
	for step := range 25 {
		seconds := math.Round(250*math.Exp2(float64(step)/8)) / 100
		text += fmt.Sprintf("  g%d: {a: 80A+@%v/80B+@20, b: 100A@%[2]v, c: 80A+@%[2]v}\n", step, seconds)
		durations = append(durations, seconds)
	}
	for _, model := range models {
		t.Run(model.Name, func(t *testing.T) {
			t.Parallel()
			hardware := simulate(t, model, text)
			real := simulate(t, rwddm.Model, text)
			var worstStrength, worstTiming float64
			for group, seconds := range durations {
				if model == EulerModel && group%6 != 0 { // it is slower to run, and has no steps in its slope
					continue
				}
				var squares, peak, trials float64
				for got, want := hardware.Subject(group, 0), real.Subject(group, 0); got.Next() && want.Next(); {
					got.Run(nil)
					want.Run(nil)
					if a := got.Units()[0]; got.Trial.Stimuli[0] == 0 {
						squares += math.Pow(a.Strength-want.Units()[0].Strength, 2)
						peak = max(peak, want.Units()[0].Strength)
						trials++
						if trials >= 70 {
							worstTiming = max(worstTiming, math.Abs(1/a.Slope/seconds-1))
						}
					}
					if trials == 80 || trials == 260 {
						worstStrength = max(worstStrength, math.Sqrt(squares/trials)/peak)
					}
				}
			}
			t.Logf("worst RMS error %.2f%% of peak strength, worst timing error %.2f%%", 100*worstStrength, 100*worstTiming)
			if max(worstStrength, worstTiming) > 0.03 {
				t.Fail()
			}
		})
	}
}

func TestWebersLaw(t *testing.T) {
	for _, model := range models {
		s := simulate(t, model, "parameters: {noise: 0.15}\ngroups: {short: {p: 160A+@2.5}, long: {p: 160A+@10}}")
		for group, seconds := range []float64{2.5, 10} {
			var psi conditioning.Spread
			for number := range 8 {
				for subject := s.Subject(group, number); subject.Next(); {
					subject.Run(&conditioning.Trace{Every: seconds, Record: func(m *conditioning.Moment) {
						if subject.Trial.Number > 60 {
							psi.Add(m.Units[0].Timer)
						}
					}})
				}
			}
			variation := psi.Deviation() / psi.Mean
			t.Logf("%s at %v s: mean %.3f, coefficient of variation %.3f", model, seconds, psi.Mean, variation)
			if math.Abs(variation-0.15) > 0.015 || math.Abs(psi.Mean-1.02) > 0.03 {
				t.Fail()
			}
		}
	}
}

func values(c *Core) (all []int64) {
	for _, r := range c.Registers() {
		all = append(all, *r.Value)
	}
	return all
}

// Whatever the pins do, no register leaves its width, and holding them is the same as clocking them.
func TestRandomPins(t *testing.T) {
	for _, model := range models {
		for _, noise := range []string{"0", "0.3"} {
			d := design(t, model, "parameters: {noise: "+noise+"}\ngroups: {g: {p: ABC+@1}}")
			held := d.NewCore()
			clocked := d.NewCore()
			random := rand.New(rand.NewPCG(1, 2))
			for round := range uint64(3000) {
				in := Pins{random.IntN(200) == 0, random.IntN(8) > 0, random.IntN(8) == 0, uint16(random.IntN(8) * random.IntN(2)), random.IntN(2) == 0}
				cycles := 1 + random.IntN(1<<random.IntN(14))
				held.Scramble(rand.New(rand.NewPCG(round, 0)))
				clocked.Scramble(rand.New(rand.NewPCG(round, 0)))
				held.Hold(in, cycles)
				for range cycles {
					clocked.Clock(in)
				}
				if !slices.Equal(values(held), values(clocked)) {
					t.Fatalf("%s, round %d: held\n%v, clocked\n%v", model, round, values(held), values(clocked))
				}
				for _, r := range held.Registers() {
					if beyond := *r.Value >> r.Width; !r.Signed && beyond != 0 || r.Signed && *r.Value>>(r.Width-1) != beyond>>63 {
						t.Fatalf("%s: %s is %d, beyond its %d bits", model, r.Name, *r.Value, r.Width)
					}
				}
			}
		}
	}
}

func TestUnusualStimuli(t *testing.T) {
	rest := Pins{Tick: true}
	cs := Pins{Tick: true, CS: 1}
	us := Pins{Tick: true, US: true}
	for _, model := range models {
		d := design(t, model, "parameters: {noise: 0}\ngroups: {g: {p: A+@1}}")
		second := d.Ticks(1)
		train := func(trials, gap int) *Core {
			c := d.NewCore()
			for range trials {
				c.Hold(cs, second)
				c.Hold(us, 1)
				c.Hold(rest, gap)
			}
			c.Hold(rest, second)
			return c
		}
		expect := func(what string, holds bool) {
			t.Helper()
			if !holds {
				t.Errorf("%s: not so: %s", model, what)
			}
		}
		trained := train(80, second)
		strength, slope := trained.Strength(0), trained.Slope(0)

		c := train(80, second)
		c.Hold(us, second)
		expect("a US alone changes nothing", c.Strength(0) == strength && c.Slope(0) == slope && c.Response() == 0)

		c.Hold(cs, 1000*second)
		expect("a CS held for ever leaves the timer at its ceiling", c.timers[c.x[0]] > 2.99 && c.Response() == 0 && c.Strength(0) == strength)
		c.Hold(rest, second)
		expect("and its end is learned as Psi = 3", math.Abs(c.Slope(0)/slope-(1-0.1*2/3)) < 0.02 && c.Strength(0) == strength)

		c = train(80, second)
		for range 300 {
			c.Hold(cs, 1)
			c.Hold(us, second)
		}
		expect("one-tick stimuli saturate the slope", c.Slope(0) > 1.2*slope && c.Slope(0) < 5*slope && c.Strength(0) >= strength)

		c = train(80, 0)
		expect("back-to-back trials lose only the time of learning", math.Abs(c.Strength(0)/strength-1) < 0.03 && math.Abs(c.Slope(0)/slope-1) < 0.03)
	}
}

// A generator has the full period if its state returns after 2^Bits - 1 shifts, and after no divisor of that.
func TestGeneratorsHaveTheFullPeriod(t *testing.T) {
	for g, primes := range map[Generator][]int{shortGenerator: {3, 5, 7, 13, 17, 241}, longGenerator: {3, 5, 17, 257, 65537}} {
		after := func(shifts int) int64 {
			state := int64(Seed)
			for range shifts / 16 {
				state = g.shift(state, 16)
			}
			for range shifts % 16 {
				state = g.shift(state, 1)
			}
			return state
		}
		period := 1<<g.Bits - 1
		if after(period) != Seed || slices.ContainsFunc(primes, func(prime int) bool { return after(period/prime) == Seed }) {
			t.Errorf("%v does not have the full period", g)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"groups: {g: {p: A+@0.1/B+@500}}":                              "spans a factor of at most 1000",
		"groups: {g: {p: ABCDEFGHIJKLM+@5}}":                           "at most 12",
		"groups: {g: {p: A+@0.001}}":                                   "set initial_slope to",
		`groups: {g: {p: "A+@5/#A@900000"}}`:                           "circuit's ticks",
		"parameters: {tick: 0.01}\ngroups: {g: {p: A+@5}}":             "too long to time 5 s",
		"parameters: {compound: nearest}\ngroups: {g: {p: A+@5}}":      "sums compounds",
		"parameters: {sigma: 0.01}\ngroups: {g: {p: A+@5}}":            "too coarse",
		"parameters: {divider_bits: 4}\ngroups: {g: {p: ABCDEFGH+@5}}": "need divider_bits of 7",
	} {
		if _, err := New(parse(t, ECAModel, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", text, err, want)
		}
	}
}
