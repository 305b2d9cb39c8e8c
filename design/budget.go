package design

import (
	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/sat"
)

// evenShare is the share of a budget for the next of so many steps. What a step leaves goes to those after it.
func evenShare(steps int) float64 { return 1 / float64(steps) }

// spendOn runs a step on a share of the budget, and returns to the budget what the step leaves.
func spendOn(budget *sat.Budget, share float64, step func(*sat.Budget) error) error {
	part := sat.Budget(float64(*budget) * share)
	*budget -= part
	err := step(&part)
	*budget += part
	return err
}

// spend is spendOn for a step with a result.
func spend[T any](budget *sat.Budget, share float64, step func(*sat.Budget) (T, error)) (result T, err error) {
	err = spendOn(budget, share, func(part *sat.Budget) (err error) {
		result, err = step(part)
		return err
	})
	return result, err
}

// rowGatesPerWork is how many gates, each on a whole batch of lanes, are charged as one unit of the solver's work.
// Like the other charges it is a rough match of times, and changing it changes which designs are found.
const rowGatesPerWork = 4

// proofCost is about the work of trying every state of a circuit.
func proofCost(neurons, gates int) sat.Budget {
	const (
		setup, setupPerGate = 2000, 10 // for building and compiling the circuit
		batchOverhead       = 100      // in gates, for filling the inputs and reading the output
	)
	allBatches := sat.Budget(gates+batchOverhead) << max(neurons-bitslice.LaneBits, 0)
	return sat.Budget(setup+setupPerGate*gates) + allBatches/rowGatesPerWork
}
