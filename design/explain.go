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

// The budgets for explaining a failure are fractions of findWork, so that failing takes not much longer than finding.
const (
	reasonWork = findWork / 16
	remedyWork = findWork / 2
	// The shares of what is left that one question may use, so that a hard one leaves some for the rest.
	faultShare  = 0.5
	remedyShare = 0.25
)

// unsafeStep returns an error for the first step of a gait that turns on a forbidden set, if there is one.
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
				outputs := listed(set, func(output int) string { return spec.Outputs[output] })
				return provenUnmet("step %d of gait %q, %s, turns on %s, which %s; change the gait or that rule",
					t+1, g.Name, step, outputs, fault)
			}
		}
	}
	return nil
}

func provenUnmet(format string, args ...any) *Unmet {
	return &Unmet{Proven: true, Reason: fmt.Sprintf(format, args...)}
}

// stepNumbers lists steps for a message, counting from 1.
func stepNumbers(steps []int) string {
	return listed(steps, func(t int) string { return fmt.Sprint(t + 1) })
}

func listed(numbers []int, word func(int) string) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = word(number)
	}
	return prose.List(words)
}

// explain says why no kind of network worked, and what would help.
func (d designer) explain(ctx context.Context, o outcome) error {
	most := mostHidden(d.spec)
	kind := widest(d.spec, most)
	// Fewer hidden neurons are no help, as a spare one can stay off.
	unmet := d.reason(ctx, kind, slices.Contains(o.impossible, kind))
	unmet.Remedies = d.remedies(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return unmet
}

// reason says what stands in the way of a kind of network. The search for one has failed, with a proof or without.
func (d designer) reason(ctx context.Context, kind Kind, proven bool) *Unmet {
	p, budget := newProblem(d.spec, kind), d.work(reasonWork)
	for g, cycle := range p.cycles {
		for _, step := range cycle {
			same := slices.DeleteFunc(indices(len(cycle)), func(t int) bool { return cycle[t] != step })
			if len(same) > 1<<min(kind.Hidden, 30) { // the limit only keeps the shift from overflowing
				return provenUnmet(
					"gait %q has the posture %s at steps %s, and it takes hidden neurons to tell them apart",
					d.spec.Gaits[g].Name, step, stepNumbers(same))
			}
		}
	}
	fewInputs := p.neurons() < 3 || d.spec.Limits.MaxInputs > 0 && d.spec.Limits.MaxInputs < 3
	if kind.Neuron == gait.ThreeOne && fewInputs {
		return provenUnmet("a 3-1 neuron needs three distinct inputs, and there are fewer")
	}
	if !proven {
		return &Unmet{
			Reason: "the search ran out of effort before it found such a network or proved that there is none",
		}
	}
	for requirement := stores; requirement <= recovers; requirement++ {
		for _, group := range p.groups() {
			fault := d.fault(ctx, budget, p, requirement, group)
			if fault != "" {
				return provenUnmet("%s (on %s)", fault, kind)
			}
		}
	}
	return provenUnmet("the requirements cannot all be met at once (on %s)", kind)
}

// fault says how a group of gaits fails a requirement, if it can prove that it does.
func (d designer) fault(
	ctx context.Context, budget *sat.Budget, p *problem, requirement requirement, group []int,
) string {
	bounds := slices.Repeat([]int{unbounded}, len(group))
	name := "the gaits"
	if len(group) == 1 {
		name = fmt.Sprintf("gait %q", d.spec.Gaits[group[0]].Name)
	}
	if requirement == recovers {
		bounds = slices.Repeat([]int{p.recovery}, len(group))
	}
	if requirement == stores && p.Hidden == 0 {
		return d.unstorable(ctx, budget, p, group[0])
	}
	_, err := spend(budget, faultShare, func(budget *sat.Budget) ([]network.Mode, error) {
		return newCEGIS(p, requirement, group).solve(ctx, budget, bounds)
	})
	if err != errImpossible {
		return ""
	}
	switch requirement {
	case stores:
		return "no network generates " + name
	case safe:
		return "every network for " + name + " takes some state to a forbidden posture"
	case switches:
		return fmt.Sprintf("no network for %s takes over from every step of the others within %s",
			name, prose.Count(p.switching, "step"))
	case attracts:
		example := forcedFixedPoint(ctx, budget, p, group)
		return fmt.Sprintf("every network for %s has states that never reach it%s", name, example)
	}
	return fmt.Sprintf("no network for %s recovers within %s", name, prose.Count(p.recovery, "step"))
}

// unstorable names an output of a gait that no rule produces, and a set of steps that are enough to show it.
// That is a minimal unsatisfiable subset, found by deleting one step at a time.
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
		steps := indices(len(cycle))
		if !conflict(steps) {
			continue
		}
		for place := len(steps) - 1; place >= 0; place-- {
			fewer := slices.Delete(slices.Clone(steps), place, place+1)
			if conflict(fewer) {
				steps = fewer
			}
		}
		return fmt.Sprintf("no neuron gives output %s of gait %q its value after each of steps %s",
			name, d.spec.Gaits[g].Name, stepNumbers(steps))
	}
	return ""
}

// forcedFixedPoint names a state that is a fixed point of every network for a gait, if it finds one.
func forcedFixedPoint(ctx context.Context, budget *sat.Budget, p *problem, group []int) string {
	if p.Hidden > 0 {
		return ""
	}
	e := newCEGIS(p, switches, group)
	modes, err := e.solve(ctx, budget, []int{unbounded})
	if err != nil {
		return ""
	}
	others, _ := spuriousAttractors(ctx, modes[0])
	for _, attractor := range others {
		x := logic.Constants(attractor.States[0])[0]
		moves := e.Differ(e.modes[0].after(e.Solver, x, 1), x)
		_, err := e.solve(ctx, budget, []int{unbounded}, moves)
		if err == errImpossible {
			return fmt.Sprintf(": %s always stays as it is", attractor.States[0])
		}
	}
	return ""
}
