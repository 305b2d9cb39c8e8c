package conditioning

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// Parameter describes one of a model's parameters. Its values are kept by the experiment.
type Parameter struct {
	// Name is as files spell it. Its flag has - for each _.
	Name, Meaning        string
	Default, Least, Most float64
	Whole                bool
	// Optional allows the value 0, which leaves the choice to the model.
	Optional bool
	// ByStimulus allows each stimulus a value of its own.
	ByStimulus bool
	// Choices makes it one of some words. Its value is then the word's place, from 1, or 0 if none was given, which
	// stands for the first.
	Choices []string

	// Usual returns the bounds of a fit that gives none, from the largest response in the data. Nil means its whole range.
	Usual func(e *Experiment, largest float64) (least, most float64)
	// NotFitted marks a setting of the simulation, as against a part of the theory.
	NotFitted bool
	// NoEffect is set if a file may have the parameter, although the model's results do not depend on it. It is the
	// end of the sentence, after "model NAME", that refuses any attempt to vary it.
	NoEffect string
	// NotForUS is the message that refuses a value for the US, in a parameter that is by stimulus.
	NotForUS string
}

// Between returns a Usual that is the same for any data.
func Between(least, most float64) func(*Experiment, float64) (float64, float64) {
	return func(*Experiment, float64) (float64, float64) { return least, most }
}

// Continuous reports whether the parameter can take any number in its range.
func (p *Parameter) Continuous() bool { return !p.Whole && p.Choices == nil }

// check returns an error if a number is out of the parameter's range.
func (p *Parameter) check(value float64) error {
	kind := "a number"
	if p.Whole {
		kind = "a whole number"
	}
	if !(value >= p.Least && value <= p.Most) || p.Whole && value != math.Trunc(value) {
		return fmt.Errorf("%s cannot be %v; use %s from %v to %v", p.Name, value, kind, p.Least, p.Most)
	}
	return nil
}

// parse reads a value.
func (p *Parameter) parse(text string) (float64, error) {
	if p.Choices != nil {
		kind, _, _ := strings.Cut(p.Meaning, ":")
		i, err := diag.Choose(kind, text, p.Choices)
		return float64(i + 1), err
	}
	value, err := document.Number(text)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", p.Name, err)
	}
	return value, p.check(value)
}

func (p *Parameter) notByStimulus() error {
	return fmt.Errorf("%s is the same for every stimulus; give one number", p.Name)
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

// setting is a value that an experiment gives a parameter, for one stimulus or, with "", for the rest.
type setting struct {
	parameter, stimulus string
	value               float64
}

// Values returns a parameter's value for each stimulus.
func (e *Experiment) Values(p *Parameter) ByStimulus {
	values := ByStimulus{"": p.Default}
	for _, s := range e.settings {
		if s.parameter == p.Name {
			values[s.stimulus] = s.value
		}
	}
	return values
}

// Value returns a parameter's value or, if it is by stimulus, that for the stimuli that have none of their own.
func (e *Experiment) Value(p *Parameter) float64 {
	for _, s := range e.settings {
		if s.parameter == p.Name && s.stimulus == "" {
			return s.value
		}
	}
	return p.Default
}

// Assign gives a parameter one value for every stimulus. It is checked when the experiment is run.
func (e *Experiment) Assign(p *Parameter, value float64) {
	e.replace(setting{p.Name, "", value}, func(old setting) bool { return old.parameter == p.Name })
}

// replace puts a setting in place of some others. It makes a new list, as copies of an experiment share the old one.
func (e *Experiment) replace(s setting, outdated func(setting) bool) {
	settings := make([]setting, 0, len(e.settings)+1)
	for _, old := range e.settings {
		if !outdated(old) {
			settings = append(settings, old)
		}
	}
	e.settings = append(settings, s)
}

// Set gives a parameter a value, written as 0.5 or, by stimulus, as A=0.5,B=0.2.
func (e *Experiment) Set(name, text string) error {
	p, err := e.Model.Adjustable(name)
	if err != nil {
		return err
	}
	if !strings.Contains(text, "=") {
		e.Assign(p, e.Value(p)) // one number is for every stimulus
	}
	return eachSetting(text, func(stimulus, value string) error { return e.set(p, stimulus, value) })
}

func (e *Experiment) set(p *Parameter, stimulus, text string) error {
	value, err := p.parse(text)
	if err != nil {
		return err
	}
	switch {
	case stimulus == "":
	case stimulus == e.us && p.NotForUS != "":
		return errors.New(p.NotForUS)
	case p.ByStimulus:
		stimulus, err = e.stimulus(stimulus)
		if err != nil {
			return err
		}
	case stimulus == e.us: // as calmr gives the rates
		stimulus = ""
	default:
		return p.notByStimulus()
	}
	Variable{p, stimulus}.Assign(e, value)
	return nil
}

// CheckParameters returns an error if a value that was assigned in code is out of its range.
func (e *Experiment) CheckParameters() error {
	for _, s := range e.settings {
		p := named(e.Model.Parameters, s.parameter)
		if p == nil || p.Choices != nil || p.Optional && s.value == 0 {
			continue
		}
		if err := p.check(s.value); err != nil {
			return err
		}
	}
	return nil
}
