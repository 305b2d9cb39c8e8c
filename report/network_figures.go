package report

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/report/internal/figure"
)

// The most neurons that are drawn as rows, with their wiring, and with every state. More could not be read on a page.
const (
	mostRows       = 128
	mostWired      = 48
	mostEveryState = 8
)

// footfalls draws a row for each name, dark where it is on.
func footfalls(title string, names []string, states []network.State) *figure.Figure {
	states = states[:min(len(states), 64)]
	if len(names) > mostRows {
		return nil
	}
	const row = 17
	f := figure.New(title, float64(row*len(names)+48), "step", "neuron", "on")
	left := 0.0
	for _, name := range names {
		left = max(left, 12+figure.TextWidth(figure.Fit(name, 130)))
	}
	width := min((figure.Width-12-left)/float64(len(states)), 60)
	foot := float64(row*len(names) + 6)
	for i, name := range names {
		f.Text(figure.Fit(name, 130), figure.Point{X: left - 6, Y: float64(row*i) + 13}, figure.End, figure.Ink)
		for t, state := range states {
			colour, level := figure.Pale, 0
			if state.On(i) {
				colour, level = figure.Blue, 1
			}
			f.Box(colour, left+width*float64(t), float64(row*i+6), width-min(width/10, 2), row-2)
			f.Record(t+1, name, level)
		}
	}
	for t := 0; t < len(states); t += int(math.Ceil(26 / width)) {
		f.Text(fmt.Sprint(t+1), figure.Point{X: left + width*(float64(t)+0.5), Y: foot + 10}, figure.Middle, figure.Ink)
	}
	f.Text("step", figure.Point{X: left + width*float64(len(states))/2, Y: foot + 29}, figure.Middle, figure.Ink)
	return f
}

func arrow(f *figure.Figure, colour figure.Colour, width float64, from, to figure.Point, gap float64) {
	back := math.Atan2(from.X-to.X, to.Y-from.Y)
	tip := to.Toward(gap, back)
	f.Line(colour, width, from.Toward(-gap, back), tip.Toward(3, back))
	f.Fill(colour, tip, tip.Toward(5+3*width, back-0.35), tip.Toward(5+3*width, back+0.35))
}

var weightColours = map[int]figure.Colour{-1: figure.Blue, 0: figure.Grey, 1: figure.Red}

// wiring draws the neurons in two columns, as in the paper: each one's inputs are on the left.
func wiring(net *network.Network, mode network.Mode) *figure.Figure {
	n := len(net.Neurons)
	if n > mostWired {
		return nil
	}
	row := max(17, min(200/float64(n), 34))
	f := figure.New("Wiring. In mode "+mode.Name+", each neuron's next value, on the right, depends on those on the left.", row*float64(n)+8, "from", "to", "weight", "threshold")
	place := func(x float64, i int) figure.Point { return figure.Point{X: x, Y: 4 + row*(float64(i)+0.5)} }
	keys := []figure.Key{{Name: "weight +1", Colour: figure.Red}, {Name: "weight -1", Colour: figure.Blue}}
	for i, rule := range mode.Rules {
		threshold, label := any(""), ""
		if t, is := rule.(network.Threshold); is {
			threshold = t.T
			label = fmt.Sprint("T = ", t.T)
		}
		for _, in := range rule.Formula().Inputs() {
			if in.Weight == 0 && len(keys) == 2 {
				keys = append(keys, figure.Key{Name: "either", Colour: figure.Grey})
			}
			arrow(f, weightColours[int(in.Weight)], 1.2, place(100, in.Neuron), place(300, i), 5)
			f.Record(net.Neurons[in.Neuron], net.Neurons[i], in.Weight, threshold)
		}
		f.Dot(figure.Ink, place(100, i), 4.5)
		f.Dot(figure.Ink, place(300, i), 4.5)
		f.Text(figure.Fit(net.Neurons[i], 86), place(90, i), figure.End, figure.Ink)
		f.Text(figure.Fit(net.Neurons[i], 86), place(310, i), figure.Start, figure.Ink)
		f.Text(label, place(figure.Width-4, i), figure.End, figure.Ink)
	}
	f.Legend(keys...)
	return f
}

// stateGraph draws each basin in a sector, with its orbit innermost and a ring for each step away from it.
func stateGraph(mode network.Mode, analysis orbit.Mode) *figure.Figure {
	n := len(mode.Rules)
	if n > mostEveryState || !analysis.Counted() || !analysis.Complete() {
		return nil
	}
	f := figure.New("State graph. The orbits are innermost, and every other state leads inward. Each basin has a colour.", 360, "state number", "next state number", "orbit", "transient")
	sources := map[network.State][]network.State{}
	cyclic := map[network.State]bool{}
	depth := 1
	for _, a := range analysis.Attractors {
		for _, s := range cycle(mode, a) {
			cyclic[s] = true
			depth = max(depth, a.MaxTransient)
		}
	}
	for bits := range uint64(1) << n {
		if s := network.FromBits(n, bits); !cyclic[s] {
			sources[mode.Step(s)] = append(sources[mode.Step(s)], s)
		}
	}
	leaves, used := 0.0, 0.0
	for bits := range uint64(1) << n {
		if len(sources[network.FromBits(n, bits)]) == 0 {
			leaves++
		}
	}
	// A margin either side keeps an orbit's states apart, even those that little leads to.
	margin := leaves / float64(4*len(cyclic))
	leaves *= 1.5
	places := map[network.State]figure.Point{}
	centre := figure.Point{X: figure.Width / 2, Y: 180}
	for number, a := range analysis.Attractors {
		colour := figure.Palette[number%len(figure.Palette)]
		states := cycle(mode, a)
		var lay func(s network.State, transient int)
		lay = func(s network.State, transient int) {
			from := used
			for _, source := range sources[s] {
				lay(source, transient+1)
			}
			used = max(used, from+1)
			places[s] = centre.Toward(70+100*float64(transient)/float64(depth), math.Pi*(from+used)/leaves)
			for _, source := range sources[s] {
				f.Line(colour.Mix(figure.White, 0.5), 0.8, places[source], places[s])
			}
			radius := 2.5
			if transient == 0 {
				radius = 5
			}
			f.Dot(colour, places[s], radius)
			f.Record(int(s.Bits()), int(mode.Step(s).Bits()), number+1, transient)
		}
		for _, s := range states {
			used += margin
			lay(s, 0)
			used += margin
		}
		if a.Period == 1 {
			continue // a fixed point needs no arrow
		}
		for _, s := range states {
			arrow(f, colour, 1.6, places[s], places[mode.Step(s)], 6)
		}
	}
	return f
}

// basins summarises a state graph that is too large to draw.
func basins(analysis orbit.Mode, neurons int) *figure.Figure {
	if neurons <= mostEveryState || !analysis.Counted() || analysis.Count == 1 {
		return nil
	}
	var shares []float64
	for _, a := range analysis.Attractors[:min(len(analysis.Attractors), 40)] {
		shares = append(shares, math.Ldexp(100*float64(a.Basin), -neurons))
	}
	title := "Basins. The state graph, summarised by where its states end."
	if uint64(len(shares)) < analysis.Count {
		title += fmt.Sprintf(" These are the first %d of %s.", len(shares), prose.Count(analysis.Count, "orbit"))
	}
	return figure.Bars(title, "orbit", "share of all states (%)", 1, 1, shares)
}

func recoveries(analysis orbit.Mode) *figure.Figure {
	if !analysis.Counted() {
		return nil
	}
	var shares []float64
	for _, states := range analysis.Gait().Transients {
		shares = append(shares, 100*float64(states)/float64(analysis.Gait().Basin))
	}
	return figure.Bars("Recovery. The states that end on the orbit, by how far from it they are.", "steps to the orbit", "share of the basin (%)", 0, 1, shares)
}

// returnMap plots each state against the next, both read as binary fractions.
func returnMap(mode network.Mode, gait []network.State) *figure.Figure {
	n := len(mode.Rules)
	title := "Return map. A state is read as a binary fraction, from its first neuron."
	var states []network.State
	random := rand.New(rand.NewPCG(1, 1))
	for i := range uint64(1) << min(n, mostEveryState) {
		states = append(states, network.FromBits(n, i))
		if n > mostEveryState {
			states[i] = network.NewState(n, func(int) bool { return random.IntN(2) == 0 })
		}
	}
	sample := figure.Key{Name: "every state", Colour: figure.Grey}
	if n > mostEveryState {
		sample.Name = "a sample of states"
	}
	value := func(s network.State) (fraction float64) {
		for i := range min(len(s), 52) {
			if s.On(i) {
				fraction += math.Ldexp(1, -1-i)
			}
		}
		return fraction
	}
	f := figure.New(title, figure.ChartHeight, "state", "next state", "on the orbit")
	next := logic.Lower(mode).Evaluator()
	a := f.Axes(figure.Axis{Label: "state", High: 1}, figure.Axis{Label: "next state", High: 1})
	plot := func(states []network.State, colour figure.Colour, radius float64, onOrbit int) {
		for _, s := range states {
			x, y := value(s), value(next.State(s))
			f.Dot(colour, a.At(x, y), radius)
			f.Record(x, y, onOrbit)
		}
	}
	plot(states, figure.Grey, 2, 0)
	plot(gait[:min(len(gait), 1<<mostEveryState)], figure.Red, 4, 1)
	f.Legend(sample, figure.Key{Name: "the orbit", Colour: figure.Red})
	return f
}
