package fit

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/learn"
)

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// labBook writes what subjects did as some laboratory would: with its own columns, count of trials and unit of time.
type labBook struct {
	columns  map[string]bool
	counting string // through, phase or session
	unit     string
	seconds  float64 // in the unit
	session  int     // the trials in one, which are fewer at the end of a phase
}

func newLabBook(random *rand.Rand, timed bool) labBook {
	b := labBook{columns: map[string]bool{}, counting: pick(random, "through", "through", "phase", "session"), session: 3 + random.IntN(6)}
	for _, column := range []string{"trial_type", "reinforced", "duration"} {
		b.columns[column] = random.IntN(4) > 0
	}
	b.columns["phase"] = b.counting == "phase" || random.IntN(2) == 0
	b.columns["session"] = b.counting == "session" || random.IntN(4) == 0
	if timed {
		units := []string{"time", "time (s)", "Time [min]", "time_ms", "time (h)", "time..min."}
		i := random.IntN(len(units))
		b.unit, b.seconds = units[i], []float64{1, 1, 60, 0.001, 3600, 60}[i]
	}
	return b
}

// rows returns the header, and then a row for each response.
func (b labBook) rows(s *conditioning.Simulation) []string {
	optional := []string{"phase", "session", "trial_type", "reinforced", "duration"}
	line := func(cells []string, values ...any) string {
		for i, column := range optional {
			if b.columns[column] {
				cells = append(cells, fmt.Sprint(values[i]))
			}
		}
		return strings.Join(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), ",")
	}
	rows := []string{line([]string{"subject", "trial", "response", b.unit}, "phase", "session", "trial_type", "reinforced", "duration")}
	for number := range s.Subjects {
		var phase *conditioning.Phase
		counts, session := map[string]int{}, 0
		for subject := s.Subject(0, number); subject.Next(); {
			t := &subject.Trial
			if t.Phase != phase || counts["session"] == b.session {
				counts["session"], session = 0, session+1
			}
			if t.Phase != phase {
				counts["phase"], phase = 0, t.Phase
			}
			for _, count := range []string{"through", "phase", "session"} {
				counts[count]++
			}
			record := func(time string, response float64) {
				name := strings.NewReplacer("+", "(US)", "-", "").Replace(t.Type.Name)
				cells := []string{fmt.Sprint(number), fmt.Sprint(counts[b.counting]), fmt.Sprint(response), time}
				rows = append(rows, line(cells, phase.Name, session, name, t.Reinforced, slices.Max(append(t.Durations, 0))))
			}
			if b.unit == "" {
				record("", subject.Run(nil))
			} else {
				subject.Run(&conditioning.Trace{Every: 2, Record: func(m *conditioning.Moment) { record(fmt.Sprint(m.Time/b.seconds), m.Response) }})
			}
		}
	}
	return rows
}

// TestIncompleteDataAreFittedRightOrRefused deletes random rows from data with no noise, and shuffles the rest.
func TestIncompleteDataAreFittedRightOrRefused(t *testing.T) {
	t.Parallel()
	phases := []string{"12A+", "10A+/10AB-", "'!12A+/12A-'", "'!12A+/12B-'", "'!12A+/6AB-/6B+'", "'!7A+/6AB-'", "9A+/8AB-/1#B", "'!12A+/4#A/4#B'",
		"{trials: 16A+, reinforcement: 0.6}", "{trials: '!10A+/10B-', reinforcement: 0.7}"}
	var fitted, incomplete int
	rounds, leastIncomplete := 600, 150
	if testing.Short() {
		rounds, leastIncomplete = 100, 20
	}
	for seed := range uint64(rounds) {
		random := rand.New(rand.NewPCG(seed, 1))
		between := func(least, most float64) float64 { return least + (most-least)*random.Float64() }
		design := fmt.Sprintf("subjects: %d\nseed: %d\ngroups: {g: {one: %s, two: %s, three: 5A-}}\n", 1+random.IntN(3), seed, pick(random, phases...), pick(random, phases...))
		fixed := "alpha: 0.5"
		truth := map[string]float64{"beta_on": between(0.1, 0.9), "beta_off": between(0.1, 0.9), "lambda": between(1, 9)}
		timed := seed%4 == 0
		if timed {
			design += "durations: " + pick(random, "8", "8", "[6, 10]", "6..10") + "\n"
			fixed = "noise: 0, dt: 0.1"
			truth = map[string]float64{"alpha_t": between(0.15, 0.5), "alpha_v": between(0.05, 0.3), "sigma": between(0.2, 0.5), "reward": between(4, 20)}
		}
		options, values := Options{}, fixed
		for _, name := range slices.Sorted(maps.Keys(truth)) {
			options.Free = append(options.Free, name)
			values = fmt.Sprintf("%s, %s: %v", values, name, truth[name])
		}

		rows := newLabBook(random, timed).rows(must(learn.New(experiment(design + "parameters: {" + values + "}"))))
		loss := pick(random, 0.02, 0.1, 0.3, 0.6)
		kept := slices.DeleteFunc(slices.Clone(rows[1:]), func(string) bool { return random.Float64() < loss })
		random.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
		text := rows[0] + "\n" + strings.Join(kept, "\n")

		e := experiment(design + "parameters: {" + fixed + "}")
		data, err := ParseData("d.csv", []byte(text), e, "")
		var result *Result
		if err == nil {
			result, err = Fit(t.Context(), e, data, options)
		}
		if err != nil {
			if !regexp.MustCompile(`neither the design nor the data fix|not known where each starts|could be trial`).MatchString(err.Error()) {
				t.Errorf("seed %d is refused for no good reason: %v\n%s%s", seed, err, design, rows[0])
			}
			continue
		}
		fitted++
		if len(kept) < len(rows)-1 {
			incomplete++
		}
		for name, want := range truth {
			if got := result.estimate(name); got.Status != Determined || math.Abs(got.Value/want-1) > 1e-3 {
				t.Errorf("seed %d: %s is %v, and was fitted as %v (%s)\n%s%s", seed, name, want, got.Value, got.Status, design, rows[0])
			}
		}
	}
	t.Logf("%d of %d were fitted, and %d of those lacked rows", fitted, rounds, incomplete)
	if incomplete < leastIncomplete {
		t.Errorf("only %d of %d incomplete tables were fitted", incomplete, rounds)
	}
}
