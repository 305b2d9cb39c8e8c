package design

import (
	"context"
	"fmt"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/sat"
)

// remedies loosens each limit on its own, and then all together. It returns the least changes that give a design.
func (d designer) remedies(ctx context.Context) (remedies []string) {
	budget, limits := d.work(remedyWork), d.spec.Limits
	try := func(loosen func(*gait.Limits)) (outcome, bool) {
		spec := *d.spec
		loosen(&spec.Limits)
		o, _ := spend(budget, remedyShare, func(budget *sat.Budget) (outcome, error) {
			return d.findCheapest(ctx, &spec, budget)
		})
		return o, o.found != nil
	}
	suggest := func(format string, args ...any) { remedies = append(remedies, fmt.Sprintf(format, args...)) }
	if limits.Neuron == gait.ThreeOne {
		if _, works := try(func(l *gait.Limits) { l.Neuron = gait.Ternary }); works {
			suggest("neuron: ternary")
		}
	} else if limits.MaxInputs > 0 {
		for _, inputs := range []int{limits.MaxInputs + 1, limits.MaxInputs + 2, 0} {
			if o, works := try(func(l *gait.Limits) { l.MaxInputs = inputs }); works {
				suggest("max_inputs: %d", o.kind.Inputs)
				break
			}
		}
	}
	if limits.MaxHidden != nil {
		if o, works := try(func(l *gait.Limits) { l.MaxHidden = nil }); works {
			suggest("max_hidden: %d", o.kind.Hidden)
		}
	}
	const extraSteps = 3 // each try costs a search, and a much slower switch is no remedy
	slowest := min(limits.SwitchWithin+extraSteps, gait.MaxWithin)
	for steps := max(limits.SwitchWithin, 1) + 1; len(d.spec.Gaits) > 1 && steps <= slowest; steps++ {
		if _, works := try(func(l *gait.Limits) { l.SwitchWithin = steps }); works {
			suggest("switch_within: %d", steps)
			break
		}
	}
	if limits.RecoverWithin > 0 {
		o, works := try(func(l *gait.Limits) { l.RecoverWithin = 0 })
		if works {
			err := d.reduceRecovery(ctx, budget, o.found, func(float64) {})
			if err == nil {
				worst := slices.MaxFunc(o.found.recoveries, func(a, b Recovery) int { return a.Steps - b.Steps })
				suggest("recover_within: %d", worst.Steps)
			}
		}
	}
	if remedies == nil {
		if o, works := try(func(l *gait.Limits) { *l = gait.Limits{} }); works {
			suggest("no limits, for %s", o.kind)
		}
	}
	return remedies
}
