package design

import (
	"fmt"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
)

// Kind is a family of networks.
type Kind struct {
	Neuron gait.Neuron
	// Inputs is the most that a neuron has.
	Inputs int
	Hidden int
}

// String reads as in "ternary neurons of up to 5 inputs, with 1 hidden".
func (k Kind) String() string {
	text := "3-1 neurons"
	if k.Neuron == gait.Ternary {
		text = "ternary neurons of up to " + prose.Count(k.Inputs, "input")
	}
	if k.Hidden > 0 {
		return fmt.Sprintf("%s, with %d hidden", text, k.Hidden)
	}
	return text + ", with none hidden"
}

// problem is a spec and a kind of network, as the searches see them.
type problem struct {
	Kind
	cycles    [][]network.State // without the hidden neurons
	forbidden [][]int
	switching int // the steps allowed
	recovery  int // the same, or unbounded
}

// unbounded is the bound on recovery that allows any.
const unbounded = -1

func newProblem(spec *gait.Spec, kind Kind) *problem {
	p := &problem{Kind: kind, forbidden: spec.Forbidden(), switching: max(spec.Limits.SwitchWithin, 1), recovery: unbounded}
	if spec.Limits.RecoverWithin > 0 {
		p.recovery = spec.Limits.RecoverWithin
	}
	for _, g := range spec.Gaits {
		p.cycles = append(p.cycles, g.Cycle())
	}
	return p
}

func (p *problem) outputs() int { return len(p.cycles[0][0]) }

func (p *problem) neurons() int { return p.outputs() + p.Hidden }

func (p *problem) longestCycle() int {
	return len(slices.MaxFunc(p.cycles, func(a, b []network.State) int { return len(a) - len(b) }))
}

// takesOver reports whether a mode brings a state onto its orbit within the steps allowed for a switch.
func (p *problem) takesOver(mode network.Mode, state network.State) bool {
	for range p.switching {
		state = mode.Step(state)
	}
	return slices.Contains(mode.Orbit, state)
}

// groups returns the gaits that have to be searched together. Only unknown hidden values tie them.
func (p *problem) groups() [][]int {
	if p.Hidden > 0 {
		return [][]int{count(len(p.cycles))}
	}
	return slices.Collect(slices.Chunk(count(len(p.cycles)), 1))
}

// count returns 0 to n-1.
func count(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// mapCycles returns a copy of the problem with each step replaced.
func (p *problem) mapCycles(replace func(cycle []network.State, step int) network.State) *problem {
	changed := *p
	changed.cycles = nil
	for _, cycle := range p.cycles {
		steps := make([]network.State, len(cycle))
		for t := range cycle {
			steps[t] = replace(cycle, t)
		}
		changed.cycles = append(changed.cycles, steps)
	}
	return &changed
}

// view is a form of a problem that may be easier to solve.
type view struct {
	*problem
	// faithful is true if it is the problem itself, so that what is proven of it holds for the spec.
	faithful bool
	// copies gives, for each of the spec's outputs, the view's output that it equals. It is nil if none was left out.
	copies []int
}

// The sizes up to which a view is searched exactly, with unknown hidden values, and at all.
const (
	exactNeurons  = 8
	hiddenNeurons = 10
	searchNeurons = 36
)

// views returns the forms to try, in order.
func (p *problem) views() (views []view) {
	bases := []view{{p, true, nil}}
	if folded, copies := p.fold(); copies != nil {
		bases = []view{{folded, false, copies}, bases[0]}
	}
	for _, base := range bases {
		if p.Hidden == 0 || base.neurons() <= hiddenNeurons {
			views = append(views, base)
		}
	}
	if p.Hidden > 0 {
		views = append(views, view{bases[0].withClock(), false, bases[0].copies})
	}
	return slices.DeleteFunc(views, func(v view) bool { return v.neurons() > searchNeurons })
}

// fold leaves out outputs that always equal another, as most do on a long body. Those can copy its rule.
func (p *problem) fold() (folded *problem, copies []int) {
	var kept []int
	steps := slices.Concat(p.cycles...)
	equal := func(a, b int) bool {
		return !slices.ContainsFunc(steps, func(s network.State) bool { return s.On(a) != s.On(b) })
	}
	for output := range p.outputs() {
		twin := slices.IndexFunc(kept, func(other int) bool { return equal(output, other) })
		if twin < 0 {
			twin, kept = len(kept), append(kept, output)
		}
		copies = append(copies, twin)
	}
	for output := range p.outputs() { // a few spare ones give the rules more to read
		if len(kept) < exactNeurons-2 && !slices.Contains(kept, output) {
			copies[output], kept = len(kept), append(kept, output)
		}
	}
	if p.outputs() <= exactNeurons || len(kept) == p.outputs() {
		return nil, nil
	}
	folded = p.mapCycles(func(cycle []network.State, t int) network.State {
		return network.NewState(len(kept), func(i int) bool { return cycle[t].On(kept[i]) })
	})
	folded.forbidden = nil
	for _, set := range p.forbidden {
		var mapped []int
		for _, output := range set {
			mapped = append(mapped, copies[output])
		}
		folded.forbidden = append(folded.forbidden, mapped)
	}
	return folded, copies
}

// withClock settles the hidden values in advance, as square waves of the gait's period that are evenly staggered.
func (p *problem) withClock() *problem {
	clocked := p.mapCycles(func(cycle []network.State, t int) network.State {
		period := len(cycle)
		return cycle[t] + network.NewState(p.Hidden, func(h int) bool {
			return (t+period-h*(period+1)/2/p.Hidden)%period < period/2
		})
	})
	clocked.Hidden = 0
	return clocked
}

// unfold returns a mode of the view as a mode of the spec's outputs and then the hidden neurons.
func (v view) unfold(mode network.Mode) network.Mode {
	if v.copies == nil {
		return mode
	}
	sources := slices.Concat(v.copies, count(len(mode.Rules))[slices.Max(v.copies)+1:])
	var whole network.Mode
	for _, source := range sources {
		rule := mode.Rules[source].(network.Threshold)
		rule.Inputs = slices.Clone(rule.Inputs)
		for i, in := range rule.Inputs {
			rule.Inputs[i].Neuron = slices.Index(sources, in.Neuron)
		}
		slices.SortFunc(rule.Inputs, func(a, b network.Input) int { return a.Neuron - b.Neuron })
		whole.Rules = append(whole.Rules, rule)
	}
	for _, state := range mode.Orbit {
		whole.Orbit = append(whole.Orbit, network.NewState(len(sources), func(i int) bool { return state.On(sources[i]) }))
	}
	return whole
}
