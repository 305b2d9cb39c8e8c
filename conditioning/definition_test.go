package conditioning_test

import (
	"maps"
	"strings"
	"testing"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/internal/subjecttest"
)

func TestRegisterRefusesABadDefinition(t *testing.T) {
	newModel := conditioning.NewRescorlaWagner
	for want, d := range map[string]*conditioning.Definition{
		"needs a Name and New":        {Name: "empty"},
		"needs Step to be fitted":     {Name: "timed", New: newModel, Timed: true, Free: []string{"rate"}},
		"there is already a model rw": {Name: "rw", New: newModel},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("the panic is %q", got)
				}
			}()
			conditioning.Register(d)
		})
	}
}

// Fits and grids vary copies of one experiment, on all cores at once.
func TestCopiesDoNotShareValues(t *testing.T) {
	original := subjecttest.Parse(t, "{parameters: {alpha: {A: 0.1}}, groups: {g: {p: 2AB+}}}")
	alpha, err := original.Model.Parameter("Alpha")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]conditioning.ByStimulus{
		"B=0.2":     {"": 0.4, "A": 0.1, "B": 0.2},
		"A=0.3":     {"": 0.4, "A": 0.3},
		"0.5":       {"": 0.5},
		"0.5,B=0.2": {"": 0.5, "A": 0.1, "B": 0.2},
	} {
		e := *original
		if err := e.Set("alpha", text); err != nil || !maps.Equal(e.Values(alpha), want) {
			t.Errorf("%s gives %v, %v", text, e.Values(alpha), err)
		}
	}
	if got := original.Values(alpha); !maps.Equal(got, conditioning.ByStimulus{"": 0.4, "A": 0.1}) {
		t.Errorf("the original now has %v", got)
	}
	original.Assign(alpha, -1)
	if _, err := subjecttest.TrySimulate(original); err == nil || !strings.Contains(err.Error(), "alpha cannot be -1") {
		t.Errorf("a value out of range gives %v", err)
	}
}
