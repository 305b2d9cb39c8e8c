package design

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// Unmet says why a spec got no design.
type Unmet struct {
	Reason string
	// Proven is true if no design exists, and false if the search only ran out of effort.
	Proven bool
	// Remedies lists changes to the limits, such as "max_hidden: 1", each of which was found to give a design.
	Remedies []string
}

func (u *Unmet) Error() string {
	text := "no design exists (proven): " + u.Reason
	if !u.Proven {
		text = "no design was found, though more effort may find one: " + u.Reason
	}
	if len(u.Remedies) > 0 {
		text += "\nEach of these changes to the limits gives a design:\n  " + strings.Join(u.Remedies, "\n  ")
	}
	return text
}

// unsafeStep returns the first wanted step that breaks a rule of safety.
func unsafeStep(spec *gait.Spec) error {
	for _, g := range spec.Gaits {
		for t, step := range g.Cycle() {
			for i, set := range spec.Forbidden() {
				if slices.ContainsFunc(set, func(output int) bool { return !step.On(output) }) {
					continue
				}
				fault := "never_together forbids"
				if i >= len(spec.NeverTogether) {
					fault = "leaves the centre of mass unsupported"
				}
				return &Unmet{Proven: true, Reason: fmt.Sprintf("step %d of gait %q, %s, turns on %s, which %s; change the gait or that rule",
					t+1, g.Name, step, listed(set, func(output int) string { return spec.Outputs[output] }), fault)}
			}
		}
	}
	return nil
}

func listed(numbers []int, word func(int) string) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = word(number)
	}
	return prose.List(words)
}

// explain says why a climb found nothing, and what would help.
func (d designer) explain(ctx context.Context, c climb) error {
	most := mostHidden(d.spec)
	kind := widest(d.spec, most)
	// Fewer hidden neurons are no help, as a spare one can stay off.
	unmet := d.reason(ctx, kind, slices.Contains(c.impossible, kind))
	unmet.Remedies = d.remedies(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return unmet
}

// reason says what stands in the way of a kind of network. The search for one has failed, with a proof or without.
func (d designer) reason(ctx context.Context, kind Kind, proven bool) *Unmet {
	p, budget := newProblem(d.spec, kind), d.work(findWork/16)
	for g, cycle := range p.cycles {
		for _, step := range cycle {
			same := slices.DeleteFunc(count(len(cycle)), func(t int) bool { return cycle[t] != step })
			if len(same) > 1<<min(kind.Hidden, 30) {
				return &Unmet{Proven: true, Reason: fmt.Sprintf("gait %q has the posture %s at steps %s, and it takes hidden neurons to tell them apart",
					d.spec.Gaits[g].Name, step, listed(same, func(t int) string { return fmt.Sprint(t + 1) }))}
			}
		}
	}
	if kind.Neuron == gait.ThreeOne && (p.neurons() < 3 || d.spec.Limits.MaxInputs > 0 && d.spec.Limits.MaxInputs < 3) {
		return &Unmet{Proven: true, Reason: "a 3-1 neuron needs three distinct inputs, and there are fewer"}
	}
	if !proven {
		return &Unmet{Reason: "the search ran out of effort before it found such a network or proved that there is none"}
	}
	for demand := stores; demand <= recovers; demand++ {
		for _, group := range p.groups() {
			if fault := d.fault(ctx, budget, p, demand, group); fault != "" {
				return &Unmet{Proven: true, Reason: fmt.Sprintf("%s (on %s)", fault, kind)}
			}
		}
	}
	return &Unmet{Proven: true, Reason: fmt.Sprintf("the requirements cannot all be met at once (on %s)", kind)}
}

// fault says how a group of gaits fails a demand, if it can prove that it does.
func (d designer) fault(ctx context.Context, budget *sat.Budget, p *problem, demand demand, group []int) string {
	bounds, name := slices.Repeat([]int{unbounded}, len(group)), "the gaits"
	if len(group) == 1 {
		name = fmt.Sprintf("gait %q", d.spec.Gaits[group[0]].Name)
	}
	if demand == recovers {
		bounds = slices.Repeat([]int{p.recovery}, len(group))
	}
	if demand == stores && p.Hidden == 0 {
		return d.unstorable(ctx, budget, p, group[0])
	}
	if _, err := spend(budget, 0.5, func(budget *sat.Budget) ([]network.Mode, error) {
		return newExact(p, demand, group).solve(ctx, budget, bounds)
	}); err != errImpossible {
		return ""
	}
	switch demand {
	case stores:
		return "no network generates " + name
	case safe:
		return "every network for " + name + " takes some state to a forbidden posture"
	case switches:
		return fmt.Sprintf("no network for %s takes over from every step of the others within %s", name, prose.Count(p.switching, "step"))
	case attracts:
		return fmt.Sprintf("every network for %s has states that never reach it%s", name, stuck(ctx, budget, p, group))
	}
	return fmt.Sprintf("no network for %s recovers within %s", name, prose.Count(p.recovery, "step"))
}

// unstorable names an output of a gait that no rule produces, and a least set of steps that are enough to show it.
func (d designer) unstorable(ctx context.Context, budget *sat.Budget, p *problem, g int) string {
	cycle := p.cycles[g]
	for i, name := range d.spec.Outputs {
		s := sat.New()
		rule := newUnknownRule(s, p)
		var right []logic.Signal
		for t, x := range logic.Constants(cycle...) {
			right = append(right, rule.fires(s, x).Is(cycle[(t+1)%len(cycle)].On(i)))
		}
		conflict := func(steps []int) bool {
			var assumed []logic.Signal
			for _, t := range steps {
				assumed = append(assumed, right[t])
			}
			met, err := s.Solve(ctx, budget, assumed...)
			return !met && err == nil
		}
		steps := count(len(cycle))
		if !conflict(steps) {
			continue
		}
		for place := len(steps) - 1; place >= 0; place-- {
			if fewer := slices.Delete(slices.Clone(steps), place, place+1); conflict(fewer) {
				steps = fewer
			}
		}
		return fmt.Sprintf("no neuron gives output %s of gait %q its value after each of steps %s", name, d.spec.Gaits[g].Name, listed(steps, func(t int) string { return fmt.Sprint(t + 1) }))
	}
	return ""
}

// stuck names a state that stays as it is in every network of a gait, if it finds one.
func stuck(ctx context.Context, budget *sat.Budget, p *problem, group []int) string {
	if p.Hidden > 0 {
		return ""
	}
	e := newExact(p, switches, group)
	modes, err := e.solve(ctx, budget, []int{unbounded})
	if err != nil {
		return ""
	}
	rivals, _ := rivals(ctx, modes[0])
	for _, rival := range rivals {
		x := logic.Constants(rival.States[0])[0]
		if _, err := e.solve(ctx, budget, []int{unbounded}, e.Differ(e.modes[0].after(e.Solver, x, 1), x)); err == errImpossible {
			return fmt.Sprintf(": %s always stays as it is", rival.States[0])
		}
	}
	return ""
}

// remedies loosens each limit on its own, and then all together. It returns the least changes that give a design.
func (d designer) remedies(ctx context.Context) (remedies []string) {
	budget, limits := d.work(findWork/2), d.spec.Limits
	try := func(loosen func(*gait.Limits)) (climb, bool) {
		spec := *d.spec
		loosen(&spec.Limits)
		c, _ := spend(budget, 0.25, func(budget *sat.Budget) (climb, error) { return d.climb(ctx, &spec, budget) })
		return c, c.found != nil
	}
	suggest := func(format string, args ...any) { remedies = append(remedies, fmt.Sprintf(format, args...)) }
	if limits.Neuron == gait.ThreeOne {
		if _, works := try(func(l *gait.Limits) { l.Neuron = gait.Ternary }); works {
			suggest("neuron: ternary")
		}
	} else if limits.MaxInputs > 0 {
		for _, inputs := range []int{limits.MaxInputs + 1, limits.MaxInputs + 2, 0} {
			if c, works := try(func(l *gait.Limits) { l.MaxInputs = inputs }); works {
				suggest("max_inputs: %d", c.kind.Inputs)
				break
			}
		}
	}
	if limits.MaxHidden != nil {
		if c, works := try(func(l *gait.Limits) { l.MaxHidden = nil }); works {
			suggest("max_hidden: %d", c.kind.Hidden)
		}
	}
	for steps := max(limits.SwitchWithin, 1) + 1; len(d.spec.Gaits) > 1 && steps <= min(limits.SwitchWithin+3, gait.MaxWithin); steps++ {
		if _, works := try(func(l *gait.Limits) { l.SwitchWithin = steps }); works {
			suggest("switch_within: %d", steps)
			break
		}
	}
	if limits.RecoverWithin > 0 {
		if c, works := try(func(l *gait.Limits) { l.RecoverWithin = 0 }); works && d.quicken(ctx, budget, c.found, func(float64) {}) == nil {
			suggest("recover_within: %d", slices.MaxFunc(c.found.recoveries, func(a, b Recovery) int { return a.Steps - b.Steps }).Steps)
		}
	}
	if remedies == nil {
		if c, works := try(func(l *gait.Limits) { *l = gait.Limits{} }); works {
			suggest("no limits, for %s", c.kind)
		}
	}
	return remedies
}
