package circuit

import (
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/rwddm"
)

// The definitions of the two circuits. Importing the package registers them.
var (
	ECAModel   = define("eca", tick, timerBits, dividerBits, strengthBits)
	EulerModel = define("euler", tick, timerBits, dividerBits)
)

func init() {
	for _, model := range []*conditioning.Definition{ECAModel, EulerModel} {
		// New is set here because it refers to the definitions.
		model.New = func(e *conditioning.Experiment) (conditioning.Model, error) { return New(e) }
		conditioning.Register(model)
	}
}

// A circuit chooses each of these for itself, unless it is given.
var (
	tick = &conditioning.Parameter{
		Name: "tick", Meaning: "seconds in a circuit's tick",
		Optional: true, Least: 1e-9, Most: 1000,
	}
	timerBits = &conditioning.Parameter{
		Name: "timer_bits", Meaning: "bits of a circuit's timer X, which has N = 2^bits values",
		Optional: true, Whole: true, Least: 4, Most: 12,
	}
	dividerBits = &conditioning.Parameter{
		Name: "divider_bits", Meaning: "bits of the automaton's divider P, which has M = 2^bits values",
		Optional: true, Whole: true, Least: 4, Most: 10,
	}
	strengthBits = &conditioning.Parameter{
		Name: "strength_bits", Meaning: "bits of the automaton's strength V",
		Optional: true, Whole: true, Least: 10, Most: 28,
	}
)

// define returns a circuit that has RWDDM's parameters, and some of its own.
func define(name string, own ...*conditioning.Parameter) *conditioning.Definition {
	inherited := slices.Clone(rwddm.Model.Parameters)
	for i, p := range inherited {
		if p.Name == "dt" { // it remains the step of the RWDDM that the circuit is compared with
			inherited[i] = new(*p)
			inherited[i].NoEffect = "steps by its tick, and not by dt; set tick instead"
		}
	}
	return &conditioning.Definition{
		Name:         name,
		Parameters:   append(inherited, own...),
		Timed:        true,
		Noisy:        rwddm.Noisy,
		Runaway:      rwddm.Runaway,
		Approximates: rwddm.Model,
		Refine:       rwddm.Refine,
	}
}

// parameters holds the values that an experiment gives a circuit. Its own are 0 where they were not given.
type parameters struct {
	rwddm.Parameters
	Tick                                 float64
	TimerBits, DividerBits, StrengthBits int
}

func parametersOf(e *conditioning.Experiment) parameters {
	return parameters{
		Parameters:   rwddm.ParametersOf(e),
		Tick:         e.Value(tick),
		TimerBits:    int(e.Value(timerBits)),
		DividerBits:  int(e.Value(dividerBits)),
		StrengthBits: int(e.Value(strengthBits)),
	}
}
