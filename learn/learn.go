// Package learn sets an experiment up on the model that it names.
package learn

import (
	"fmt"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
)

var models = map[conditioning.ModelName]func(*conditioning.Experiment) (conditioning.Model, error){
	conditioning.RW:    conditioning.NewRescorlaWagner,
	conditioning.RWDDM: conditioning.NewRWDDM,
	conditioning.ECA:   newCircuit,
	conditioning.Euler: newCircuit,
}

func newCircuit(e *conditioning.Experiment) (conditioning.Model, error) { return circuit.New(e) }

// New returns the simulation of an experiment, or the reason that its model cannot run it.
func New(e *conditioning.Experiment) (*conditioning.Simulation, error) {
	newModel, known := models[e.Model]
	if !known {
		return nil, fmt.Errorf("unknown model %q", e.Model)
	}
	model, err := newModel(e)
	if err != nil {
		return nil, err
	}
	return conditioning.NewSimulation(e, model)
}

// Reference returns real-valued RWDDM, in fine steps, on the experiment that a circuit runs.
func Reference(circuit *conditioning.Simulation, subjects int) (*conditioning.Simulation, error) {
	e := *circuit.Experiment
	e.Model, e.Subjects, e.Parameters.DT = conditioning.RWDDM, subjects, min(e.Parameters.DT, circuit.Shortest()/100)
	e.Parameters.Compound = conditioning.Sum
	return New(&e)
}
