package report

import (
	"fmt"

	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/conditioning/rwddm"
	"example.com/ashinami/fpga"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
	"example.com/ashinami/papers"
	"example.com/ashinami/report/internal/figure"
)

// Papers returns the report on both papers.
func Papers(p *papers.Reproduction) *Report {
	rhythm, learning := &p.Rhythm, &p.Learning
	r := &Report{Title: "Two papers, recomputed", Finding: fmt.Sprintf("The printed networks recover their gaits in %d and %d steps, where designed ones take %d and %d.",
		rhythm.Analysis[0].Gait().MaxTransient, rhythm.Analysis[1].Gait().MaxTransient, rhythm.Designed.Recoveries[0].Steps, rhythm.Designed.Recoveries[1].Steps)}
	if learning.Costs != nil {
		r.Finding += fmt.Sprintf(" The automaton takes %d LUTs in Yosys, where the paper's took %s in Vivado.", learning.Costs[circuit.ECAModel].On(fpga.Series7).LUTs, prose.Number(papers.Table1[circuit.ECAModel].LUTs))
	}
	if p.LeftOut != nil {
		r.add("Left out", p.LeftOut...)
	}
	r.add("Anzai (2021): the gaits").Table = rhythm.GaitTable()
	equations := r.add("Equations 4 and 5")
	equations.Table = rhythm.EquationTable()
	equations.draw(wiring(rhythm.Printed, rhythm.Printed.Modes[0]), wiring(rhythm.Printed, rhythm.Printed.Modes[1]))
	if rhythm.Switching != nil {
		var states []network.State
		for _, tick := range rhythm.SwitchingTicks() {
			states = append(states, network.FromBits(1, uint64(tick.Mode))+tick.State)
		}
		equations.draw(footfalls("Switching. The simulated Verilog, as in the paper's figure 7.", append([]string{"mode"}, rhythm.Printed.Neurons...), states))
	}

	phases := r.add("Ujifuku (2023): acquisition, extinction and reacquisition")
	g := &learning.Experiment.Groups[0]
	phases.Table = learning.PhaseTable()
	phases.draw(strengthFigures(g, learning.Summaries[circuit.ECAModel], learning.Summaries[rwddm.Model])...)
	if learning.Waveform != nil {
		phases.draw(markPhases(waveform(learning), g))
	}
	if learning.Costs != nil {
		r.add("Table 1: cost", "Ours is for two stimuli. The paper gives no number of stimuli, and used another tool.").Table = learning.CostTable()
	}
	return r
}

// waveform stretches the response of every fifth trial over the four that follow, so that its shape shows.
func waveform(learning *papers.Learning) *figure.Axes {
	response := figure.Series{Key: figure.Key{Name: "CR", Colour: figure.Blue}}
	strength := figure.Series{Key: figure.Key{Name: "V", Colour: figure.Red}}
	longest := 0.0
	for i, t := range learning.Trials {
		longest = max(longest, t.Times[len(t.Times)-1])
		strength.X = append(strength.X, float64(i+1))
		strength.Y = append(strength.Y, t.Strengths[0])
	}
	for i := 0; i < len(learning.Trials); i += 5 {
		t, at := learning.Trials[i], 0.0
		for j := 0; j < len(t.Times); j += 6 {
			at = float64(i) + 4*t.Times[j]/longest
			response.X = append(response.X, at)
			response.Y = append(response.Y, t.Responses[j])
		}
		response.X = append(response.X, at)
		response.Y = append(response.Y, 0)
	}
	return figure.Curves("Waveform. The simulated Verilog, as in the paper's figure 2: V, and the CR within every fifth trial.", trialAxis, figure.Axis{Label: "CR and V"}, response, strength)
}
