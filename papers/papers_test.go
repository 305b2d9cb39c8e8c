package papers

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/internal/tooltest"
)

func TestSimulatedVerilogLearns(t *testing.T) {
	tooltest.Need(t, "verilator")
	const text = `parameters: {noise: 0}
durations: 2
groups: {g: {acquire: 60A+, peak: "#A@4", extinguish: 50A, reacquire: 40A+, block: 30AB+/30CD+}}`
	for _, model := range []*conditioning.Definition{circuit.ECAModel, circuit.EulerModel} {
		t.Run(model.Name, func(t *testing.T) {
			t.Parallel()
			e, err := conditioning.Parse("e.yaml", []byte(text), conditioning.Options{Model: model})
			if err != nil {
				t.Fatal(err)
			}
			_, trials, err := SimulateTrials(t.Context(), e)
			if err != nil || len(trials) != 211 {
				t.Fatalf("got %d trials, %v", len(trials), err)
			}
			reach := func(from int) int {
				return slices.IndexFunc(trials[from:], func(trial Trial) bool { return trial.Strengths[0] > 1 })
			}
			probe, final := trials[60], trials[210].Strengths
			peak := probe.Times[slices.Index(probe.Responses, slices.Max(probe.Responses))]
			for effect, holds := range map[string]bool{
				"acquisition":          math.Abs(trials[59].Strengths[0]-2) < 0.08,
				"a peak at the US":     math.Abs(peak-2) < 0.08,
				"extinction":           math.Abs(trials[110].Strengths[0]) < 0.03,
				"faster reacquisition": reach(111) >= 0 && 2*reach(111) < reach(0),
				"blocking":             final[1] < final[3]/5 && final[3] > 0.8,
			} {
				if !holds {
					t.Errorf("no %s: peak at %v s, final strengths %v", effect, peak, final)
				}
			}
		})
	}
}

func TestWithoutToolsTheRestIsDone(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	r, err := Reproduce(t.Context(), func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.LeftOut) != 3 || !strings.Contains(r.LeftOut[2], "apt-get install yosys") || len(r.Learning.PhaseTable()) != 5 {
		t.Errorf("left out %q", r.LeftOut)
	}
	var landings []string
	for _, row := range r.Rhythm.GaitTable()[1:] {
		landings = append(landings, row[4])
		if row[2] != row[3] {
			t.Errorf("%v was not generated", row)
		}
	}
	if got := strings.Join(landings, " "); got != "C8 C5 C1 C1 C1 C2 C2 C2" {
		t.Errorf("the landings are %s", got)
	}
}
