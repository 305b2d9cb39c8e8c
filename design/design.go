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

// The work at an effort of 1: for finding a network, lowering its recoveries, and lowering its area.
const (
	findWork    sat.Budget = 280_000_000
	quickenWork sat.Budget = 200_000_000
	shrinkWork  sat.Budget = 25_000_000
)

// Result is a design, with the analyser's account of it.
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
	c, err := d.climb(ctx, spec, left)
	switch {
	case c.found == nil && err != nil:
		return nil, err
	case c.found == nil:
		return nil, d.explain(ctx, c)
	case err == nil && c.searched:
		err = d.improve(ctx, c.found, float64(*left)/float64(*d.work(findWork)))
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	result, err := d.finish(context.WithoutCancel(ctx), c)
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

func (d designer) work(usual sat.Budget) *sat.Budget {
	return new(sat.Budget(float64(usual) * cmp.Or(d.options.Effort, 1)))
}

func (d designer) progress(share float64) {
	if d.options.Progress != nil {
		d.options.Progress(share)
	}
}

// climb is the course of a search up the ladder of kinds.
type climb struct {
	found    *solution
	kind     Kind
	searched bool // and not constructed
	// impossible lists the kinds that are proven not to work.
	impossible []Kind
}

// climb finds a solution of the cheapest kind that it can. Its last resort is a construction, also when interrupted.
func (d designer) climb(ctx context.Context, spec *gait.Spec, budget *sat.Budget) (c climb, err error) {
	kinds := ladder(spec)
	for i, kind := range kinds {
		if spec == d.spec {
			d.progress(0.4 * float64(i) / float64(len(kinds)))
		}
		c.found, err = spend(budget, max(1/float64(len(kinds)-i), 0.15), func(budget *sat.Budget) (*solution, error) {
			return d.find(ctx, budget, newProblem(spec, kind))
		})
		if err == nil {
			c.kind, c.searched = kind, true
			return c, nil
		} else if err == errImpossible {
			c.impossible = append(c.impossible, kind)
		} else if err != sat.ErrBudget {
			break
		}
	}
	if inconclusive(err) {
		err = nil
	}
	c.found, c.kind = lastResort(context.WithoutCancel(ctx), spec)
	return c, err
}

// lastResort returns the constructed solution, or nil if it is beyond the spec's limits.
func lastResort(ctx context.Context, spec *gait.Spec) (*solution, Kind) {
	p := newProblem(spec, Kind{})
	for _, size := range []int{1, safeGroupSize(p)} {
		kind := Kind{Neuron: gait.Ternary, Hidden: (p.longestCycle() - 1) * size}
		if kind.Hidden > mostHidden(spec) || spec.Limits.Neuron == gait.ThreeOne {
			break
		}
		found := &solution{view: view{problem: p}, modes: construct(p, size), recoveries: make([]Recovery, len(p.cycles))}
		sound := found.accept(ctx, count(len(p.cycles)), found.modes) == nil
		for g, mode := range found.modes {
			unsafe, err := orbit.Coactivation(ctx, mode, p.forbidden)
			sound = sound && unsafe == "" && err == nil && (p.recovery == unbounded || found.recoveries[g].Steps <= p.recovery)
			for _, rule := range mode.Rules {
				kind.Inputs = max(kind.Inputs, len(rule.(network.Threshold).Inputs))
			}
		}
		if sound && kind.Inputs <= cmp.Or(spec.Limits.MaxInputs, kind.Inputs) {
			return found, kind
		}
	}
	return nil, Kind{}
}

// improve gets less work the less of finding's was left, which bounds the whole.
func (d designer) improve(ctx context.Context, found *solution, left float64) error {
	if err := d.quicken(ctx, d.work(sat.Budget(float64(quickenWork)*max(left, 0.25))), found, func(share float64) { d.progress(0.4 + 0.5*share) }); err != nil {
		return err
	}
	d.progress(0.9)
	return d.shrink(ctx, d.work(shrinkWork), found)
}

func (d designer) finish(ctx context.Context, c climb) (result *Result, err error) {
	net := &network.Network{Name: d.spec.Name, Neurons: slices.Clone(d.spec.Outputs), Hidden: c.kind.Hidden}
	for number := 1; len(net.Neurons) < len(d.spec.Outputs)+net.Hidden; number++ {
		if name := fmt.Sprint("h", number); !slices.Contains(net.Neurons, name) {
			net.Neurons = append(net.Neurons, name)
		}
	}
	for g, mode := range c.found.modes {
		mode = c.found.unfold(mode)
		mode.Name = d.spec.Gaits[g].Name
		net.Modes = append(net.Modes, mode)
	}
	result = &Result{Network: net, Kind: c.kind, LUTs: area(net.Modes, luts), LeastHidden: leastHidden(d.spec)}
	for slices.Contains(c.impossible, widest(d.spec, result.LeastHidden)) {
		result.LeastHidden++
	}
	if c.kind != paperKind {
		result.Relaxed = d.reason(ctx, paperKind, slices.Contains(c.impossible, paperKind)).Reason
	}
	if result.Analysis, result.Recoveries, err = prove(ctx, d.spec, net); err != nil {
		return nil, err
	}
	for g, r := range c.found.recoveries {
		if c.found.faithful {
			result.Recoveries[g].Bound = r.Bound
		}
	}
	return result, nil
}
