package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/report/internal/findings"
)

// Analysis returns the report on a network.
func Analysis(net *network.Network, modes []orbit.Mode) *Report {
	r := &Report{Title: net.Name, Finding: fmt.Sprintf("In mode %s, this network of %s has %s.", modes[0].Name, prose.Count(len(net.Neurons), "neuron"), findings.Mode(modes[0]))}
	if !modes[0].Finished {
		r.Finding = "The analysis is " + findings.Mode(modes[0]) + "."
	}
	summary := r.add("Modes")
	for _, mode := range modes {
		summary.Points = append(summary.Points, fmt.Sprintf("%s: %s.", mode.Name, findings.Mode(mode)))
	}
	summary.Points = append(summary.Points, findings.Inputs(net)...)
	r.addNetwork(net, modes)
	return r
}

// addNetwork adds the live panel, and a section for each mode.
func (r *Report) addNetwork(net *network.Network, modes []orbit.Mode) {
	if panel := newLive(net, modes); panel != nil {
		r.add("Try it", "The network below runs on its own rules. Change the mode, or flip a neuron and watch what follows.").live = panel
	}
	shown, n := r.shown(len(modes), "modes"), len(net.Neurons)
	for m, analysis := range modes[:shown] {
		s, mode := r.add("Mode "+analysis.Name), net.Modes[m]
		if len(analysis.Attractors) == 0 {
			continue
		}
		gait := cycle(mode, analysis.Gait())
		if analysis.Count > 1 {
			s.Points = []string{"The steps, the recovery and the switches are those of orbit 1."}
			s.Table = orbitTable(analysis)
		}
		for _, change := range analysis.Switches {
			var fates []string
			for step, landing := range change.Landings[:min(len(change.Landings), 16)] {
				fate := fmt.Sprint(1 + slices.Index(gait, landing.Next))
				if landing.Steps == orbit.Never {
					fate = "another orbit"
				} else if landing.Steps > 1 {
					fate = fmt.Sprintf("the orbit in %d steps", landing.Steps)
				}
				fates = append(fates, fmt.Sprintf("%d\u00a0→\u00a0%s", step+1, fate))
			}
			if len(fates) < len(change.Landings) {
				fates = append(fates, "…")
			}
			s.Points = append(s.Points, fmt.Sprintf("On a switch from %s, its steps land on these: %s.", change.From, strings.Join(fates, ", ")))
		}
		// The more there is to draw, the fewer steps are.
		steps := gait[:min(len(gait), max(4000/n/shown, 8))]
		title := "Steps. A blue cell is a neuron that is on."
		if len(mode.Orbit) > 0 {
			title = "Footfalls. A blue cell is a neuron that is on."
			if hasLegs(net) {
				title = "Footfalls. A blue cell is a neuron that is on: a leg that is lifted."
			}
		}
		if len(steps) < analysis.Gait().Period || len(steps) > 64 {
			title += " Only the first steps are shown."
		}
		s.draw(footfalls(title, net.Neurons, steps), wiring(net, mode), stateGraph(mode, analysis), basins(analysis, n), recoveries(analysis), returnMap(mode, gait))
	}
}

// orbitTable lists the first orbits of a mode.
func orbitTable(mode orbit.Mode) [][]string {
	const most = 20
	rows := [][]string{{"orbit", "period", "basin", "longest transient"}}
	for i, a := range mode.Attractors[:min(len(mode.Attractors), most)] {
		row := []string{fmt.Sprint(i + 1), prose.Number(a.Period), "not counted", ""}
		if mode.Counted() {
			row[2] = prose.Count(a.Basin, "state")
			row[3] = prose.Count(a.MaxTransient, "step")
		}
		rows = append(rows, row)
	}
	if rest := mode.Count - uint64(len(rows)-1); rest > 0 {
		rows = append(rows, []string{prose.Number(rest) + " more"})
	}
	return rows
}

// cycle returns an orbit's states, however few of them the analysis listed, up to the longest period whose switches
// are followed.
func cycle(mode network.Mode, a orbit.Attractor) []network.State {
	length := min(a.Period, orbit.MaxDisturbedPeriod)
	states := slices.Clip(a.States[:min(len(a.States), length)])
	for len(states) < length {
		states = append(states, mode.Step(states[len(states)-1]))
	}
	return states
}
