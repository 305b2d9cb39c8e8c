// Package design finds networks that generate a spec's gaits, and proves them over every state.
package design

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// Options adjusts a design. The zero value gives the defaults.
type Options struct {
	// Effort multiplies the work allowed, which at 1 takes some seconds. Work is counted and not timed, so a spec,
	// an effort and a seed give the same network on every machine.
	Effort float64
	Seed   uint64
	// Progress, if not nil, is told roughly what share of the work is done.
	Progress func(share float64)
}

// MaxEffort is the largest Options.Effort.
const MaxEffort = 1e6

// The work at an effort of 1: for finding a network, lowering its recoveries, and lowering its area. Together they
// take some seconds, and they follow the order in which these aims matter.
const (
	findWork     sat.Budget = 280_000_000
	recoveryWork sat.Budget = 200_000_000
	areaWork     sat.Budget = 25_000_000
)

const (
	// minKindShare is the least share of the remaining budget that a kind of network gets. An even split among many
	// kinds would starve the first ones, which are the most wanted.
	minKindShare = 0.15
	// minRecoveryShare is the share of recoveryWork that is allowed even if finding a network took its whole budget.
	minRecoveryShare = 0.25
)

// The shares of the reported progress, roughly as the work divides. Lowering the area has the rest.
const (
	findProgress     = 0.4
	recoveryProgress = 0.5
)

// Result is a design, with the analysis that proves it.
type Result struct {
	Network  *network.Network
	Kind     Kind
	Analysis []orbit.Mode
	// Recoveries has an entry for each mode.
	Recoveries []Recovery
	// LUTs estimates the six-input LUTs that the neurons take.
	LUTs int
	// Relaxed says why the network is not of 3-1 neurons with none hidden, or is empty.
	Relaxed string
	// LeastHidden is proven: within the spec's limits, no design has fewer hidden neurons.
	LeastHidden int
}

// Recovery is the most steps that any state takes to reach a gait.
type Recovery struct {
	Steps int
	// Bound is proven: no network of the same kind that meets the spec recovers in fewer steps.
	Bound int
}

// Optimal reports whether no network of the same kind recovers faster.
func (r Recovery) Optimal() bool { return r.Steps == r.Bound }

// Design returns a network that stores each gait, switches to it from every other, and draws every state to it. It is
// of the cheapest kind that the search can make work within the spec's limits. Within that kind it minimises
// recovery, and then LUTs. If there is no design, the error is an *Unmet.
//
// If the context ends once there is a design, Design proves the best so far, and returns it with the context's error.
func Design(ctx context.Context, spec *gait.Spec, options Options) (*Result, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	if !(options.Effort >= 0 && options.Effort <= MaxEffort) {
		return nil, fmt.Errorf("effort is above 0 and at most %v, not %v", MaxEffort, options.Effort)
	}
	kernel, err := bitslice.Default()
	if err != nil {
		return nil, err
	}
	d := designer{searcher{kernel, cmp.Or(options.Seed, 1)}, spec, options}
	if err := unsafeStep(spec); err != nil {
		return nil, err
	}
	left := d.work(findWork)
	o, err := d.findCheapest(ctx, spec, left)
	switch {
	case o.found == nil && err != nil:
		return nil, err
	case o.found == nil:
		return nil, d.explain(ctx, o)
	case err == nil && o.searched:
		err = d.improve(ctx, o.found, float64(*left)/float64(*d.work(findWork)))
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	result, err := d.finish(context.WithoutCancel(ctx), o)
	if err != nil {
		return nil, err
	}
	return result, ctx.Err()
}

type designer struct {
	searcher
	spec    *gait.Spec
	options Options
}

// work returns a new budget: the usual one, scaled by the effort.
func (d designer) work(usual sat.Budget) *sat.Budget {
	return new(sat.Budget(float64(usual) * cmp.Or(d.options.Effort, 1)))
}

func (d designer) progress(share float64) {
	if d.options.Progress != nil {
		d.options.Progress(share)
	}
}

// outcome is the result of trying the kinds of network in turn.
type outcome struct {
	found    *solution // or nil
	kind     Kind
	searched bool // and not constructed
	// impossible lists the kinds that are proven not to work.
	impossible []Kind
}

// findCheapest finds a solution of the cheapest kind that it can. If the searches fail or are interrupted, it falls
// back on a construction.
func (d designer) findCheapest(ctx context.Context, spec *gait.Spec, budget *sat.Budget) (o outcome, err error) {
	kinds := kindsToTry(spec)
	for i, kind := range kinds {
		if spec == d.spec { // and not a loosened copy, on which a remedy is being tried
			d.progress(findProgress * float64(i) / float64(len(kinds)))
		}
		share := max(evenShare(len(kinds)-i), minKindShare)
		o.found, err = spend(budget, share, func(budget *sat.Budget) (*solution, error) {
			return d.find(ctx, budget, newProblem(spec, kind))
		})
		if err == nil {
			o.kind, o.searched = kind, true
			return o, nil
		}
		if err == errImpossible {
			o.impossible = append(o.impossible, kind)
		} else if err != sat.ErrBudget {
			break
		}
	}
	if unsolved(err) {
		err = nil
	}
	o.found, o.kind = constructedSolution(context.WithoutCancel(ctx), spec)
	return o, err
}

// improve lowers the recoveries and then the area. Left is the share of its budget that the first search did not use.
// The budget for improving shrinks with what the first search used, which bounds the total time.
func (d designer) improve(ctx context.Context, found *solution, left float64) error {
	budget := d.work(sat.Budget(float64(recoveryWork) * max(left, minRecoveryShare)))
	progress := func(share float64) { d.progress(findProgress + recoveryProgress*share) }
	if err := d.reduceRecovery(ctx, budget, found, progress); err != nil {
		return err
	}
	d.progress(findProgress + recoveryProgress)
	return d.reduceArea(ctx, d.work(areaWork), found)
}

// finish turns a solution into a network with names, and proves it.
func (d designer) finish(ctx context.Context, o outcome) (result *Result, err error) {
	net := &network.Network{Name: d.spec.Name, Neurons: slices.Clone(d.spec.Outputs), Hidden: o.kind.Hidden}
	for number := 1; len(net.Neurons) < len(d.spec.Outputs)+net.Hidden; number++ {
		if name := fmt.Sprint("h", number); !slices.Contains(net.Neurons, name) {
			net.Neurons = append(net.Neurons, name)
		}
	}
	for g, mode := range o.found.modes {
		mode = o.found.expand(mode)
		mode.Name = d.spec.Gaits[g].Name
		net.Modes = append(net.Modes, mode)
	}
	result = &Result{Network: net, Kind: o.kind, LUTs: area(net.Modes, luts), LeastHidden: leastHidden(d.spec)}
	for slices.Contains(o.impossible, widest(d.spec, result.LeastHidden)) {
		result.LeastHidden++
	}
	if o.kind != paperKind {
		result.Relaxed = d.reason(ctx, paperKind, slices.Contains(o.impossible, paperKind)).Reason
	}
	result.Analysis, result.Recoveries, err = prove(ctx, d.spec, net)
	if err != nil {
		return nil, err
	}
	for g, r := range o.found.recoveries {
		if o.found.original {
			result.Recoveries[g].Bound = r.Bound
		}
	}
	return result, nil
}
