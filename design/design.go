// Package design finds networks that generate a spec's gaits, and proves them over every state.
package design

import (
	"context"
	"errors"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// effort is the work allowed for each gait: a few seconds, and the same on every machine.
const effort sat.Budget = 200_000_000

// Result is a design, with the analyser's account of it.
type Result struct {
	Network  *network.Network
	Analysis []orbit.Mode
	// Recoveries has an entry for each mode.
	Recoveries []Recovery
	// LUTs estimates the six-input LUTs that the neurons take.
	LUTs int
}

// Recovery is the most steps that any state takes to reach a gait.
type Recovery struct {
	Steps int
	// Bound is proven: no network of the same kind that meets the spec recovers in fewer steps.
	Bound int
}

// Optimal reports whether no network of the same kind recovers faster.
func (r Recovery) Optimal() bool { return r.Steps == r.Bound }

// Design returns a network of 3-1 neurons that stores each gait, switches to it from every other, and draws every
// state to it. It minimises recovery, and then LUTs. The same spec always gives the same network.
//
// If it finds none, the error is an *Unmet.
func Design(ctx context.Context, spec *gait.Spec) (*Result, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	if err := obviousConflict(spec); err != nil {
		return nil, err
	}
	modes := make([]network.Mode, len(spec.Gaits))
	recoveries := make([]Recovery, len(spec.Gaits))
	bounds := make([]int, len(spec.Gaits))
	for g := range spec.Gaits {
		var err error
		if modes[g], recoveries[g], err = fastest(ctx, spec, g); err != nil {
			return nil, err
		}
		bounds[g] = recoveries[g].Steps
	}
	modes, err := shrink(ctx, effort/4, spec, modes, bounds)
	if err != nil {
		return nil, err
	}
	net := &network.Network{Name: spec.Name, Neurons: spec.Outputs, Modes: modes}
	analysis, err := prove(ctx, spec, net)
	if err != nil {
		return nil, err
	}
	for g := range recoveries {
		recoveries[g].Steps = analysis[g].Gait().MaxTransient
	}
	return &Result{net, analysis, recoveries, area(modes, luts)}, nil
}

// fastest finds any mode for a gait, and then tries each shorter recovery from the least upward.
func fastest(ctx context.Context, spec *gait.Spec, g int) (network.Mode, Recovery, error) {
	e, budget := newExact(spec, attracts, g), effort
	limit := unbounded
	if spec.Limits.RecoverWithin > 0 {
		limit = spec.Limits.RecoverWithin
	}
	modes, err := e.solve(ctx, &budget, []int{limit})
	if modes == nil {
		return network.Mode{}, Recovery{}, explain(ctx, spec, g, err)
	}
	analysis, err := analyzeMode(ctx, modes[0])
	if err != nil {
		return network.Mode{}, Recovery{}, err
	}
	steps := analysis.Gait().MaxTransient
	recovery := Recovery{Steps: steps, Bound: min(steps, 1)}
	for bound := 1; bound < recovery.Steps; bound++ {
		share := budget / 3
		budget -= share
		faster, err := e.solve(ctx, &share, []int{bound})
		budget += share
		switch {
		case faster != nil:
			modes, recovery.Steps = faster, bound
		case err == nil:
			recovery.Bound = bound + 1
		case !errors.Is(err, sat.ErrBudget):
			return network.Mode{}, Recovery{}, err
		}
	}
	return modes[0], recovery, nil
}
