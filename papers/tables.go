package papers

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/conditioning/rwddm"
	"example.com/ashinami/eda"
	"example.com/ashinami/fpga"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/network"
)

// Each table has a header, and sets what was recomputed beside what is printed.

// labels gives the paper's names, C1 to C8, for the states of its gaits.
func (r *Rhythm) labels() map[network.State]string {
	labels := map[network.State]string{}
	for _, mode := range r.Printed.Modes {
		for _, state := range mode.Orbit {
			labels[state] = fmt.Sprint("C", len(labels)+1)
		}
	}
	return labels
}

// GaitTable is the paper's tables 1 and 2.
func (r *Rhythm) GaitTable() [][]string {
	rows := [][]string{{"gait", "step", "printed", "generated", "on a switch, lands on"}}
	labels := r.labels()
	for m, mode := range r.Printed.Modes {
		state := mode.Orbit[len(mode.Orbit)-1]
		for t, printed := range mode.Orbit {
			state = mode.Step(state)
			rows = append(rows, []string{mode.Name, labels[printed], string(printed), string(state), labels[r.Analysis[1-m].Switches[0].Landings[t].Next]})
		}
	}
	return rows
}

// EquationTable is the behaviour of the paper's equations 4 and 5.
func (r *Rhythm) EquationTable() [][]string {
	rows := [][]string{{"equation", "gait", "printed claim", "period", "switch takes", "basin", "recovery", "designed recovery"}}
	for m, mode := range r.Analysis {
		gait := mode.Gait()
		rows = append(rows, []string{fmt.Sprint(4 + m), mode.Name, fmt.Sprintf("period %d, 1-step switch", len(r.Printed.Modes[m].Orbit)),
			fmt.Sprint(gait.Period), prose.Count(mode.Switches[0].Longest(), "step"), fmt.Sprintf("%d of %d", gait.Basin, 1<<len(r.Printed.Neurons)),
			fmt.Sprint(gait.MaxTransient), fmt.Sprint(r.Designed.Recoveries[m].Steps)})
	}
	return rows
}

// PhaseTable is the three phases of the paper's figure 2, which has no numbers.
func (l *Learning) PhaseTable() [][]string {
	const criterion = 0.4
	rows := [][]string{{"", "V after acquisition", "after extinction", "after reacquisition", "trials to V = 0.4", "in reacquisition"}, {"printed", "rises", "falls", "rises again", "", ""}}
	phases := l.Experiment.Groups[0].Phases
	acquired := phases[0].Trials()
	extinguished := phases[0].Trials() + phases[1].Trials()
	add := func(name string, v []float64) {
		reach := func(from int) string {
			return fmt.Sprint(1 + slices.IndexFunc(v[from:], func(strength float64) bool { return strength >= criterion }))
		}
		show := func(trial int) string { return fmt.Sprintf("%.3f", v[trial-1]) }
		rows = append(rows, []string{name, show(acquired), show(extinguished), show(len(v)), reach(0), reach(extinguished)})
	}
	for _, model := range []*conditioning.Definition{rwddm.Model, circuit.ECAModel, circuit.EulerModel} {
		var means []float64
		for _, at := range l.Summaries[model].Strengths[0] {
			means = append(means, at.Mean)
		}
		add(fmt.Sprintf("%s, mean of %d", model, l.Experiment.Subjects), means)
	}
	if l.Waveform != nil {
		var strengths []float64
		for _, t := range l.Trials {
			strengths = append(strengths, t.Strengths[0])
		}
		add("eca Verilog, in "+l.Waveform.Simulator, strengths)
	}
	return rows
}

// CostTable is the paper's table 1. It needs Costs.
func (l *Learning) CostTable() [][]string {
	rows := [][]string{{"", "automaton", "Euler", "ratio"}}
	add := func(name string, value func(*conditioning.Definition) int) {
		automaton, euler := value(circuit.ECAModel), value(circuit.EulerModel)
		rows = append(rows, []string{name, prose.Number(automaton), prose.Number(euler), fmt.Sprintf("%.2f", float64(automaton)/float64(euler))})
	}
	netlist := func(m *conditioning.Definition) *eda.Netlist { return l.Costs[m].On(fpga.Series7) }
	tool := netlist(circuit.ECAModel).Tool
	add("LUTs, printed (Vivado 2020.2)", func(m *conditioning.Definition) int { return Table1[m].LUTs })
	add("LUTs, "+tool, func(m *conditioning.Definition) int { return netlist(m).LUTs })
	add("flip-flops, printed", func(m *conditioning.Definition) int { return Table1[m].FlipFlops })
	add("flip-flops, "+tool, func(m *conditioning.Definition) int { return netlist(m).FlipFlops })
	add("toggles, a stand-in for power", func(m *conditioning.Definition) int { return l.Costs[m].Activity.Toggles })
	return rows
}

// TrialsCSV returns the response of the automaton's Verilog at each of its changes.
func (l *Learning) TrialsCSV() []byte {
	var text bytes.Buffer
	table := tidy.NewWriter(&text, "trial", "time", "cr", "strength_after")
	for i, t := range l.Trials {
		for j, time := range t.Times {
			table.Write(table.Row().Int(i + 1).Float(math.Round(time*1e9) / 1e9).Float(t.Responses[j]).Float(t.Strengths[0]).End())
		}
	}
	table.Flush() // a buffer cannot fail
	return text.Bytes()
}
