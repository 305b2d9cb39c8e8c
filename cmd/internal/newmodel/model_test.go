package newmodel

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/ashinami/cmd/internal/cli"
	"example.com/ashinami/conditioning"
)

// The model is Bush and Mosteller's linear operator, in which each CS learns alone: V += rate (ceiling × US - V).
var (
	rate    = &conditioning.Parameter{Name: "rate", Meaning: "share of the gap that a trial closes", Default: 0.5, Most: 1, ByStimulus: true}
	ceiling = &conditioning.Parameter{Name: "ceiling", Meaning: "the strength that the US supports", Default: 1, Most: 100}
)

func init() {
	conditioning.Register(&conditioning.Definition{
		Name:       "linear",
		Parameters: []*conditioning.Parameter{rate, ceiling},
		Free:       []string{"rate", "ceiling"},
		New: func(e *conditioning.Experiment) (conditioning.Model, error) {
			return linear{e.Values(rate), e.Value(ceiling)}, nil
		},
	})
}

type linear struct {
	rates   conditioning.ByStimulus
	ceiling float64
}

func (m linear) Learner(g *conditioning.Group, _ *rand.Rand) conditioning.Learner {
	l := &learner{linear: m, stimuli: g.Stimuli}
	for i := range g.Stimuli {
		l.units = append(l.units, conditioning.Unit{Stimulus: i})
	}
	return l
}

type learner struct {
	linear
	stimuli []string
	units   []conditioning.Unit
}

func (l *learner) Units() []conditioning.Unit { return l.units }

func (l *learner) Present(t *conditioning.Trial, _ *conditioning.Trace) (response float64) {
	target := 0.0
	if t.Reinforced {
		target = l.ceiling
	}
	for _, i := range t.Stimuli {
		unit := &l.units[i]
		response += unit.Strength
		if !t.Probe {
			unit.Strength += l.rates.Of(l.stimuli[i]) * (target - unit.Strength)
		}
	}
	return response
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ashinami": func() { os.Exit(cli.Main()) }})
}

func TestLearnsFitsAndSweeps(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }
