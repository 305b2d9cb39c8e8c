package design

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/internal/sat"
)

// Unmet says why a spec got no design.
type Unmet struct {
	Reason string
	// Proven is true if no design exists, and false if the search only ran out of effort.
	Proven bool
}

func (u *Unmet) Error() string {
	if u.Proven {
		return "no design exists (proven): " + u.Reason
	}
	return "no design was found, though one may exist: " + u.Reason
}

func impossible(format string, args ...any) error { return &Unmet{fmt.Sprintf(format, args...), true} }

// obviousConflict returns the reason that a spec fails, if that takes no search.
func obviousConflict(spec *gait.Spec) error {
	for _, g := range spec.Gaits {
		cycle := g.Cycle()
		for t, step := range cycle {
			for _, set := range spec.NeverTogether {
				if !slices.ContainsFunc(set, func(output int) bool { return !step.On(output) }) {
					return impossible("step %d of gait %q, %s, turns on %s, which never_together forbids", t+1, g.Name, step, outputNames(spec, set))
				}
			}
			if first := slices.Index(cycle, step); first < t {
				return impossible("gait %q has the posture %s at steps %d and %d, and a network of the outputs alone cannot tell them apart", g.Name, step, first+1, t+1)
			}
		}
	}
	if inputs := spec.Limits.MaxInputs; len(spec.Outputs) < fanIn || inputs > 0 && inputs < fanIn {
		return impossible("a 3-1 neuron needs three distinct inputs, and the spec allows fewer")
	}
	return nil
}

func outputNames(spec *gait.Spec, outputs []int) string {
	names := make([]string, len(outputs))
	for i, output := range outputs {
		names[i] = spec.Outputs[output]
	}
	return prose.List(names)
}

// explain names the first demand that gait g cannot meet. The search for all of them ended with err.
func explain(ctx context.Context, spec *gait.Spec, g int, err error) error {
	name := spec.Gaits[g].Name
	if errors.Is(err, sat.ErrBudget) {
		return &Unmet{Reason: fmt.Sprintf("the search for gait %q ran out of effort", name)}
	} else if err != nil {
		return err
	}
	budget := effort
	for demand := stores; demand <= attracts; demand++ {
		e := newExact(spec, demand, g)
		if modes, err := e.solve(ctx, &budget, []int{unbounded}); err != nil {
			return impossible("no 3-1 network of gait %q meets all the requirements at once", name)
		} else if modes != nil {
			continue
		}
		switch demand {
		case stores:
			return impossible("no 3-1 neuron can produce output %s of gait %q from the step before", unstorable(ctx, spec, g), name)
		case safe:
			return impossible("every 3-1 network of gait %q breaks never_together from some state", name)
		case switches:
			return impossible("no 3-1 network of gait %q takes over from every state of the other gaits in time; raise limits.switch_within", name)
		default:
			return impossible("every 3-1 network of gait %q has states that never reach it%s", name, stuck(ctx, spec, g))
		}
	}
	return impossible("no 3-1 network of gait %q recovers within %d; raise limits.recover_within", name, spec.Limits.RecoverWithin)
}

// unstorable names the outputs of a gait that no rule produces.
func unstorable(ctx context.Context, spec *gait.Spec, g int) string {
	cycle := logic.Constants(spec.Gaits[g].Cycle()...)
	var outputs []int
	for i := range spec.Outputs {
		s, budget := sat.New(), effort
		rule := newUnknownRule(s, len(spec.Outputs))
		for t, x := range cycle {
			s.Require(rule.fires(s, x).Is(cycle[(t+1)%len(cycle)][i] == logic.True))
		}
		if met, err := s.Solve(ctx, &budget); !met && err == nil {
			outputs = append(outputs, i)
		}
	}
	return outputNames(spec, outputs)
}

// stuck names a state that stays as it is in every network of the gait, if it finds one.
func stuck(ctx context.Context, spec *gait.Spec, g int) string {
	e, budget := newExact(spec, switches, g), effort
	modes, _ := e.solve(ctx, &budget, []int{unbounded})
	if modes == nil {
		return ""
	}
	analysis, _ := analyzeMode(ctx, modes[0])
	for _, rival := range analysis.Attractors {
		x := logic.Constants(rival.States[0])[0]
		moves := e.Differ(e.modes[0].after(e.Solver, x, 1), x)
		if free, err := e.solve(ctx, &budget, []int{unbounded}, moves); free == nil && err == nil && !slices.Contains(modes[0].Orbit, rival.States[0]) {
			return fmt.Sprintf(": %s always stays as it is", rival.States[0])
		}
	}
	return ""
}
