package conditioning

import (
	"strings"
)

// Variable is a parameter or, if Stimulus is not empty, its value for one stimulus.
type Variable struct {
	*Parameter
	Stimulus string
}

// Variable finds one of the model's by a name such as alpha or alpha.A.
func (e *Experiment) Variable(name string) (Variable, error) {
	name, stimulus, forStimulus := strings.Cut(name, ".")
	p, err := e.Model.Adjustable(name)
	if err != nil {
		return Variable{}, err
	}
	if !forStimulus {
		return Variable{Parameter: p}, nil
	}
	if !p.ByStimulus {
		return Variable{}, p.notByStimulus()
	}
	stimulus, err = e.stimulus(stimulus)
	return Variable{p, stimulus}, err
}

func (v Variable) String() string {
	if v.Stimulus == "" {
		return v.Name
	}
	return v.Name + "." + v.Stimulus
}

// Value returns the variable's value in an experiment.
func (v Variable) Value(e *Experiment) float64 { return e.Values(v.Parameter).Of(v.Stimulus) }

// Assign sets the variable. Without a stimulus, it sets the value for those that have none of their own.
func (v Variable) Assign(e *Experiment, value float64) {
	e.replace(setting{v.Name, v.Stimulus, value}, func(old setting) bool {
		return old.parameter == v.Name && old.stimulus == v.Stimulus
	})
}
