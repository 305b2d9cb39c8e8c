package conditioning

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// Parameters holds those of every model. ParameterList gives their meanings and ranges.
type Parameters struct {
	Alpha                   ByStimulus
	BetaOn, BetaOff, Lambda float64

	AlphaT, AlphaV, Sigma, Noise, Reward, DT, InitialSlope float64
	Compound                                               Compound
	Timers                                                 ByStimulus
	Attention, AttentionRate, InitialSigma, SigmaRate      float64

	Tick, TimerBits, DividerBits, StrengthBits float64
}

// ByStimulus is a value for each stimulus. The key "" stands for those that are not named.
type ByStimulus map[string]float64

// Of returns a stimulus's value.
func (b ByStimulus) Of(stimulus string) float64 {
	if value, found := b[stimulus]; found {
		return value
	}
	return b[""]
}

// Compound is RWDDM's rule for stimuli that are on together.
type Compound int

// The rules for compounds.
const (
	Unstated Compound = iota // Sum, wherever that has an equilibrium
	Sum                      // all respond and learn, as in the equations
	Nearest                  // the one whose timer is nearest its threshold responds, and alone changes strength
	Fastest                  // the one with the steepest slope responds; all learn
	Average                  // one timer with their mean slope and strength responds; for probes only
)

var compoundNames = []string{"sum", "nearest", "fastest", "average"}

// String gives the rule as files and flags call it.
func (c Compound) String() string { return compoundNames[max(c, Sum)-Sum] }

// CompoundNames lists the rules as files and flags call them, in order.
func CompoundNames() []string { return slices.Clone(compoundNames) }

// DefaultParameters are calmr's for Rescorla-Wagner, and for RWDDM those of its authors' acquisition experiment.
func DefaultParameters() Parameters {
	return Parameters{
		Alpha: ByStimulus{"": 0.4}, BetaOn: 0.4, BetaOff: 0.4, Lambda: 1,
		AlphaT: 0.1, AlphaV: 0.1, Sigma: 0.3, Noise: 0.15, Reward: 4, DT: 0.01, InitialSlope: 0.001,
		Timers: ByStimulus{"": 1}, Attention: 1,
	}
}

// Parameter describes one of the Parameters.
type Parameter struct {
	Name, Meaning string
	Timed         bool // it belongs to the timed models, and not to Rescorla-Wagner
	Least, Most   float64
	Whole         bool
	Optional      bool // 0 in Parameters leaves it to the model
	Circuit       bool // only the hardware models use it
	field         func(*Parameters) any
}

// ParameterList describes the parameters by the names that files and flags use.
var ParameterList = []Parameter{
	{Name: "alpha", Meaning: "salience of a CS; one number, or A=0.5,B=0.2", Most: 100, field: func(p *Parameters) any { return &p.Alpha }},
	{Name: "beta_on", Meaning: "learning rate with the US", Most: 100, field: func(p *Parameters) any { return &p.BetaOn }},
	{Name: "beta_off", Meaning: "learning rate without the US", Most: 100, field: func(p *Parameters) any { return &p.BetaOff }},
	{Name: "lambda", Meaning: "the strength that the US supports", Least: -1e6, Most: 1e6, field: func(p *Parameters) any { return &p.Lambda }},

	{Name: "alpha_t", Meaning: "learning rate of a timer's slope", Timed: true, Most: 1, field: func(p *Parameters) any { return &p.AlphaT }},
	{Name: "alpha_v", Meaning: "learning rate of strength", Timed: true, Most: 100, field: func(p *Parameters) any { return &p.AlphaV }},
	{Name: "sigma", Meaning: "width of the response about the timer's threshold", Timed: true, Least: 0.001, Most: 100, field: func(p *Parameters) any { return &p.Sigma }},
	{Name: "noise", Meaning: "m, about the timer's coefficient of variation", Timed: true, Most: 10, field: func(p *Parameters) any { return &p.Noise }},
	{Name: "reward", Meaning: "H, the size of the US; strength tends to H over the duration", Timed: true, Most: 1e6, field: func(p *Parameters) any { return &p.Reward }},
	{Name: "dt", Meaning: "time step in seconds", Timed: true, Least: 1e-6, Most: 1000, field: func(p *Parameters) any { return &p.DT }},
	{Name: "initial_slope", Meaning: "slope of a new timer, per second", Timed: true, Least: 1e-9, Most: 1e6, field: func(p *Parameters) any { return &p.InitialSlope }},
	{Name: "compound", Meaning: "rule for compounds: " + strings.Join(compoundNames, ", "), Timed: true, field: func(p *Parameters) any { return &p.Compound }},
	{Name: "timers", Meaning: "timers for a CS; one number, or A=2", Timed: true, Least: 1, Most: 16, Whole: true, field: func(p *Parameters) any { return &p.Timers }},
	{Name: "attention", Meaning: "attention to a new CS, a factor on alpha_v", Timed: true, Most: 1, field: func(p *Parameters) any { return &p.Attention }},
	{Name: "attention_rate", Meaning: "rate at which attention follows the size of the error", Timed: true, Most: 1, field: func(p *Parameters) any { return &p.AttentionRate }},
	{Name: "initial_sigma", Meaning: "width for a new CS, if not sigma", Timed: true, Optional: true, Least: 0.001, Most: 100, field: func(p *Parameters) any { return &p.InitialSigma }},
	{Name: "sigma_rate", Meaning: "rate at which the width moves from initial_sigma to sigma", Timed: true, Most: 1, field: func(p *Parameters) any { return &p.SigmaRate }},

	{Name: "tick", Meaning: "seconds in a circuit's tick", Timed: true, Circuit: true, Optional: true, Least: 1e-9, Most: 1000, field: func(p *Parameters) any { return &p.Tick }},
	{Name: "timer_bits", Meaning: "bits of a circuit's timer X, which has N = 2^bits values", Timed: true, Circuit: true, Optional: true, Whole: true, Least: 4, Most: 12, field: func(p *Parameters) any { return &p.TimerBits }},
	{Name: "divider_bits", Meaning: "bits of the automaton's divider P, which has M = 2^bits values", Timed: true, Circuit: true, Optional: true, Whole: true, Least: 4, Most: 10, field: func(p *Parameters) any { return &p.DividerBits }},
	{Name: "strength_bits", Meaning: "bits of the automaton's strength V", Timed: true, Circuit: true, Optional: true, Whole: true, Least: 10, Most: 28, field: func(p *Parameters) any { return &p.StrengthBits }},
}

// FindParameter returns the parameter of a name.
func FindParameter(name string) (Parameter, error) {
	names := make([]string, len(ParameterList))
	for i, p := range ParameterList {
		names[i] = p.Name
	}
	i, err := diag.Choose("parameter", name, names)
	return ParameterList[i], err
}

// ByStimulus reports whether each stimulus can have a value of its own.
func (p Parameter) ByStimulus() bool {
	_, varies := p.field(&Parameters{}).(*ByStimulus)
	return varies
}

// Belongs returns an error unless the model has the parameter.
func (p Parameter) Belongs(model ModelName) error {
	if p.Timed != model.Timed() || p.Circuit && !model.Circuit() || p.Name == "strength_bits" && model == Euler {
		return fmt.Errorf("model %s has no parameter %s; remove it, or choose another model", model, p.Name)
	}
	return nil
}

// Affects is Belongs for a value that is set or varied to see its effect. A circuit's file can have dt, which is the
// step of the RWDDM that it is compared with, but its own results do not depend on that.
func (p Parameter) Affects(model ModelName) error {
	if p.Name == "dt" && model.Circuit() {
		return fmt.Errorf("model %s steps by its tick, and not by dt; set tick instead", model)
	}
	return p.Belongs(model)
}

func (p Parameter) check(value float64) error {
	kind := "a number"
	if p.Whole {
		kind = "a whole number"
	}
	if !(value >= p.Least && value <= p.Most) || p.Whole && value != math.Trunc(value) {
		return fmt.Errorf("%s cannot be %v; use %s from %v to %v", p.Name, value, kind, p.Least, p.Most)
	}
	return nil
}

// Set gives a parameter a value, written as 0.5 or, by stimulus, as A=0.5,B=0.2.
func (e *Experiment) Set(parameter, text string) error {
	p, err := FindParameter(parameter)
	if err != nil {
		return err
	}
	if field, ok := p.field(&e.Parameters).(*ByStimulus); ok && !strings.Contains(text, "=") {
		*field = ByStimulus{"": (*field)[""]}
	}
	return eachSetting(text, func(stimulus, value string) error { return e.set(p, stimulus, value) })
}

func (e *Experiment) set(p Parameter, stimulus, text string) (err error) {
	if compound, ok := p.field(&e.Parameters).(*Compound); ok {
		i, err := diag.Choose("rule for compounds", text, compoundNames)
		*compound = Sum + Compound(i)
		return err
	}
	value, err := document.Number(text)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Name, err)
	}
	if err := p.check(value); err != nil {
		return err
	}
	switch varies := p.ByStimulus(); {
	case varies && stimulus == e.us && !p.Timed:
		return fmt.Errorf("the US's %s has no part in learning about it, whose rate is beta_on; remove it", p.Name)
	case varies && stimulus != "":
		if stimulus, err = e.stimulus(stimulus); err != nil {
			return err
		}
	case stimulus != "" && stimulus != e.us:
		return p.notByStimulus()
	}
	Variable{p, stimulus}.Assign(&e.Parameters, value)
	return nil
}

func (p Parameter) notByStimulus() error {
	return fmt.Errorf("%s is the same for every stimulus; give one number", p.Name)
}

// SetDurations gives durations, written as 5 for every stimulus or as A=5,B=15..45.
func (e *Experiment) SetDurations(text string) error {
	if e.Durations = maps.Clone(e.Durations); !strings.Contains(text, "=") {
		clear(e.Durations)
	}
	var set []string
	err := eachSetting(text, func(stimulus, value string) error {
		stimulus, err := e.setDuration(e.Durations, stimulus, value)
		set = append(set, stimulus)
		return err
	})
	for _, stimulus := range set {
		if err == nil && !e.takesDuration(stimulus) {
			err = fmt.Errorf("no trial would take this duration, as %s has one from its phase or trial type; change those", cmp.Or(stimulus, "each stimulus"))
		}
	}
	return err
}

// setDuration returns the stimulus as the design spells it.
func (e *Experiment) setDuration(durations map[string]Duration, stimulus, text string) (_ string, err error) {
	if stimulus != "" {
		if stimulus, err = e.stimulus(stimulus); err != nil {
			return "", err
		}
	}
	durations[stimulus], err = ParseDuration(text)
	return stimulus, err
}

// Check returns an error if a parameter that was set in code is out of its range.
func (p *Parameters) Check() error {
	for _, parameter := range ParameterList {
		var values []float64
		switch field := parameter.field(p).(type) {
		case *ByStimulus:
			values = append(slices.Collect(maps.Values(*field)), (*field)[""])
		case *float64:
			if !parameter.Optional || *field != 0 {
				values = []float64{*field}
			}
		}
		for _, value := range values {
			if err := parameter.check(value); err != nil {
				return err
			}
		}
	}
	return nil
}
