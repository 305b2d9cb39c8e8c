// Package learn sets an experiment up on the model that it names. Importing it registers every model that comes with
// ashinami.
package learn

import (
	"fmt"

	"example.com/ashinami/conditioning"
	_ "example.com/ashinami/conditioning/circuit" // eca and euler
	_ "example.com/ashinami/conditioning/rwddm"
)

// New returns the simulation of an experiment, or the reason that its model cannot run it.
func New(e *conditioning.Experiment) (*conditioning.Simulation, error) {
	model, err := e.Model.New(e)
	if err != nil {
		return nil, err
	}
	return conditioning.NewSimulation(e, model)
}

// Reference returns the real-valued model that a circuit approximates, on the experiment that the circuit runs.
func Reference(circuit *conditioning.Simulation, subjects int) (*conditioning.Simulation, error) {
	if !circuit.Model.Circuit() {
		return nil, fmt.Errorf("model %s is not a circuit, and so has no reference", circuit.Model)
	}
	e := *circuit.Experiment
	e.Model = circuit.Model.Approximates
	e.Subjects = subjects
	if circuit.Model.Refine != nil {
		circuit.Model.Refine(&e, circuit.Shortest())
	}
	return New(&e)
}
