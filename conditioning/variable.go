package conditioning

import (
	"maps"
	"strings"
)

// Variable is a parameter or, if Stimulus is not empty, its value for one stimulus.
type Variable struct {
	Parameter
	Stimulus string
}

// Variable finds one of the model's by a name such as alpha or alpha.A.
func (e *Experiment) Variable(name string) (v Variable, err error) {
	name, stimulus, named := strings.Cut(name, ".")
	if v.Parameter, err = FindParameter(name); err != nil {
		return v, err
	}
	if named {
		if !v.ByStimulus() {
			return v, v.notByStimulus()
		}
		if v.Stimulus, err = e.stimulus(stimulus); err != nil {
			return v, err
		}
	}
	return v, v.Affects(e.Model)
}

func (v Variable) String() string { return strings.TrimSuffix(v.Name+"."+v.Stimulus, ".") }

// Continuous reports whether the variable can take any number in its range.
func (v Variable) Continuous() bool { return !v.Whole && v.Most > v.Least }

// Value returns the value of a continuous variable.
func (v Variable) Value(p *Parameters) float64 {
	if values, varies := v.field(p).(*ByStimulus); varies {
		return values.Of(v.Stimulus)
	}
	return *v.field(p).(*float64)
}

// Assign sets a continuous variable. Without a stimulus, it sets the value for those that have none of their own.
func (v Variable) Assign(p *Parameters, value float64) {
	if values, varies := v.field(p).(*ByStimulus); varies {
		*values = maps.Clone(*values) // copies of an experiment share it
		(*values)[v.Stimulus] = value
	} else {
		*v.field(p).(*float64) = value
	}
}
