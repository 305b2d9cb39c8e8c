package conditioning

import (
	"fmt"
	"slices"

	"example.com/ashinami/diag"
)

// Definition describes a learning model. Once it is registered, experiment files can name it, and the flags, the
// schema, fitting and studies all follow from it. Only Name and New are required.
type Definition struct {
	// Name is what files and flags call the model.
	Name       string
	Parameters []*Parameter
	// New sets the model up for an experiment, or gives the reason that it cannot run it.
	New func(*Experiment) (Model, error)

	// Timed is true of a model that follows time within a trial. It needs a duration for each stimulus, answers a
	// Trace, and learns a slope for each unit.
	Timed bool
	// Step returns the seconds between the moments of a timed model. A timed model needs it to be fitted.
	Step func(*Experiment) float64
	// Noisy reports whether subjects who get the same trials can differ. Nil means that they never do.
	Noisy func(*Experiment) bool

	// Free names the parameters that a fit estimates by default. A model without any cannot be fitted.
	Free []string
	// NewSmooth takes the place of New in a fit. A noisy model needs it if, under one seed, its responses jump when
	// a parameter changes slightly.
	NewSmooth func(*Experiment) (Model, error)

	// CheckDesign refuses a design that no value of a numeric parameter would mend, so that a study can stop at once.
	CheckDesign func(*Experiment) error
	// Runaway returns a *diag.Error for a design on which the model runs, but has no equilibrium.
	Runaway func(*Experiment) error

	// Approximates is set for a circuit: it is the real-valued model that the hardware stands for.
	Approximates *Definition
	// Refine sets that model's parameters so that it is exact enough to judge the circuit by. Shortest is the
	// least duration in the experiment, in seconds.
	Refine func(reference *Experiment, shortest float64)
}

// registry holds the models in the order that they were registered. The first is the default.
var registry = []*Definition{RescorlaWagner}

// Register adds a model. Call it from an init function. It panics if the definition is incomplete, or its name is taken.
func Register(d *Definition) {
	switch {
	case d.Name == "" || d.New == nil:
		panic("conditioning: a model needs a Name and New")
	case d.Timed && d.Free != nil && d.Step == nil:
		panic("conditioning: model " + d.Name + " needs Step to be fitted")
	case slices.Contains(ModelNames(), d.Name):
		panic("conditioning: there is already a model " + d.Name)
	}
	registry = append(registry, d)
}

// Models lists those that are registered. Importing package learn registers all that come with ashinami.
func Models() []*Definition { return slices.Clone(registry) }

// ModelNames lists the models that an experiment can name.
func ModelNames() (names []string) {
	for _, d := range registry {
		names = append(names, d.Name)
	}
	return names
}

// FindModel returns the model of a name.
func FindModel(name string) (*Definition, error) {
	i, err := diag.Choose("model", name, ModelNames())
	if err != nil {
		return nil, err
	}
	return registry[i], nil
}

// firstModel returns the first model that passes a test, or the default if none does.
func firstModel(test func(*Definition) bool) *Definition {
	return registry[max(slices.IndexFunc(registry, test), 0)]
}

// DefaultTimed returns the model for an experiment that gives durations and names no model.
func DefaultTimed() *Definition {
	return firstModel(func(d *Definition) bool { return d.Timed })
}

// String is the model's name.
func (d *Definition) String() string { return d.Name }

// Circuit reports whether the model is one of hardware.
func (d *Definition) Circuit() bool { return d.Approximates != nil }

// AllParameters lists the parameters of every model. Where models share a name, it has the first one's.
func AllParameters() (all []*Parameter) {
	for _, d := range registry {
		for _, p := range d.Parameters {
			if named(all, p.Name) == nil {
				all = append(all, p)
			}
		}
	}
	return all
}

// named returns the parameter of exactly this name, or nil.
func named(parameters []*Parameter, name string) *Parameter {
	for _, p := range parameters {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// spellParameter returns a parameter's name as its model spells it, whichever model that is.
func spellParameter(name string) (string, error) {
	var names []string
	for _, p := range AllParameters() {
		names = append(names, p.Name)
	}
	i, err := diag.Choose("parameter", name, names)
	return names[i], err
}

// Parameter returns the model's parameter of a name.
func (d *Definition) Parameter(name string) (*Parameter, error) {
	if p := named(d.Parameters, name); p != nil {
		return p, nil
	}
	name, err := spellParameter(name)
	if err != nil {
		return nil, err
	}
	if p := named(d.Parameters, name); p != nil {
		return p, nil
	}
	return nil, fmt.Errorf("model %s has no parameter %s; remove it, or choose another model", d, name)
}

// Adjustable is Parameter for a value that is set or varied to see its effect. It refuses one that has none.
func (d *Definition) Adjustable(name string) (*Parameter, error) {
	p, err := d.Parameter(name)
	if err == nil && p.NoEffect != "" {
		return nil, fmt.Errorf("model %s %s", d, p.NoEffect)
	}
	return p, err
}

// Noisy reports whether, under the experiment's model, subjects who get the same trials can differ.
func (e *Experiment) Noisy() bool { return e.Model.Noisy != nil && e.Model.Noisy(e) }

// CheckDesign returns an error if the model refuses the design, whatever the values of its numeric parameters.
func (e *Experiment) CheckDesign() error {
	if e.Model.CheckDesign == nil {
		return nil
	}
	return e.Model.CheckDesign(e)
}

// Runaway returns an error if the model has no equilibrium on the design, although it runs it.
func (e *Experiment) Runaway() error {
	if e.Model.Runaway == nil {
		return nil
	}
	return e.Model.Runaway(e)
}
