package design

import (
	"slices"

	"example.com/ashinami/network"
)

// view is a problem, or a restricted form of it that may be easier to solve. A solution of a view gives a solution of
// the problem.
type view struct {
	*problem
	// original is true if it is the problem itself, so that what is proven of it holds for the spec.
	original bool
	// copies gives, for each of the spec's outputs, the view's output that it equals. It is nil if none was left out.
	copies []int
}

// Limits on the neurons of a view.
const (
	// exactNeurons is the size up to which the exact search usually does better than annealing.
	exactNeurons = 8
	// jointNeurons is the size up to which the exact search is given all modes at once, as it must be to choose
	// hidden values or to minimise area. Annealing sees only one mode, so this is a little above exactNeurons.
	jointNeurons = 10
	// searchNeurons is the size up to which a view is searched at all. Checking a proposal can take a pass over
	// every state, whose cost doubles with each neuron.
	searchNeurons = 36
)

// views returns the forms to try, in order.
func (p *problem) views() (views []view) {
	bases := []view{{p, true, nil}}
	if merged, copies := p.mergeEqualOutputs(); copies != nil {
		bases = []view{{merged, false, copies}, bases[0]}
	}
	for _, base := range bases {
		if p.Hidden == 0 || base.neurons() <= jointNeurons {
			views = append(views, base)
		}
	}
	if p.Hidden > 0 {
		views = append(views, view{bases[0].withClock(), false, bases[0].copies})
	}
	return slices.DeleteFunc(views, func(v view) bool { return v.neurons() > searchNeurons })
}

// mergeEqualOutputs leaves out outputs that always equal another, as most do on a long body: each can copy the other's
// rule. It returns nil if the problem is small already, or if there are none.
func (p *problem) mergeEqualOutputs() (merged *problem, copies []int) {
	var kept []int
	steps := slices.Concat(p.cycles...)
	equal := func(a, b int) bool {
		return !slices.ContainsFunc(steps, func(s network.State) bool { return s.On(a) != s.On(b) })
	}
	for output := range p.outputs() {
		same := slices.IndexFunc(kept, func(other int) bool { return equal(output, other) })
		if same < 0 {
			same = len(kept)
			kept = append(kept, output)
		}
		copies = append(copies, same)
	}
	// A few duplicates are kept, to give the rules more to read, but the view stays small enough for the exact search.
	const keepUpTo = exactNeurons - 2
	for output := range p.outputs() {
		if len(kept) < keepUpTo && !slices.Contains(kept, output) {
			copies[output] = len(kept)
			kept = append(kept, output)
		}
	}
	if p.outputs() <= exactNeurons || len(kept) == p.outputs() {
		return nil, nil
	}
	merged = p.mapCycles(func(cycle []network.State, t int) network.State {
		return network.NewState(len(kept), func(i int) bool { return cycle[t].On(kept[i]) })
	})
	merged.forbidden = nil
	for _, set := range p.forbidden {
		var mapped []int
		for _, output := range set {
			mapped = append(mapped, copies[output])
		}
		merged.forbidden = append(merged.forbidden, mapped)
	}
	return merged, copies
}

// withClock fixes the hidden values in advance, as evenly staggered square waves of the gait's period (as in a
// Johnson counter). The hidden neurons then count as outputs, so each mode can be searched alone.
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

// expand returns a mode of the view as a mode of the spec's outputs and then the hidden neurons.
func (v view) expand(mode network.Mode) network.Mode {
	if v.copies == nil {
		return mode
	}
	hidden := indices(len(mode.Rules))[slices.Max(v.copies)+1:]
	sources := slices.Concat(v.copies, hidden) // for each neuron of the result, the view's neuron that it copies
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
		expanded := network.NewState(len(sources), func(i int) bool { return state.On(sources[i]) })
		whole.Orbit = append(whole.Orbit, expanded)
	}
	return whole
}
