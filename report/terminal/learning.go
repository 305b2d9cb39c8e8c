package terminal

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/prose"
)

// The size of a learning curve, in characters.
const (
	plotWidth  = 64
	plotHeight = 11
)

// Learning plots each group's strengths by trial, and lists them after each phase, with the responses to probes.
func Learning(out io.Writer, e *conditioning.Experiment, summaries []*conditioning.Summary) {
	fmt.Fprintf(out, "%s: model %s, %s in each group, seed %d\n", e.Name, e.Model, prose.Count(e.Subjects, "subject"), e.Seed)
	if e.Subjects > 1 {
		fmt.Fprintln(out, "Values are means ± standard deviations.")
	}
	for i, summary := range summaries {
		g := &e.Groups[i]
		names := summary.UnitNames(g)
		fmt.Fprintf(out, "\nGroup %s: strength by trial\n\n", g.Name)
		for first := 0; first < len(names); {
			first += printCurves(out, g, summary, names[first:], summary.Strengths[first:])
		}
		fmt.Fprintln(out)
		printPhases(out, g, summary, names)
		printProbes(out, summary.Probes)
	}
}

func spreadText(s conditioning.Spread) string {
	if s.Deviation() <= 1e-12*math.Abs(s.Mean) {
		return fmt.Sprintf("%.4g", s.Mean)
	}
	return fmt.Sprintf("%.4g ± %.2g", s.Mean, s.Deviation())
}

func printPhases(out io.Writer, g *conditioning.Group, s *conditioning.Summary, names []string) {
	rows := [][]string{{"after phase", "trial", "stimulus", "strength"}}
	if s.Intervals != nil {
		rows[0] = append(rows[0], "learned interval (s)")
	}
	end := 0
	seen := map[string]bool{}
	for _, phase := range g.Phases {
		end += phase.Trials()
		if !slices.ContainsFunc(phase.Types, func(t conditioning.TrialType) bool { return !t.Probe }) {
			continue
		}
		for _, t := range phase.Types {
			for _, name := range t.Stimuli() {
				seen[name] = true
			}
		}
		lead := []string{phase.Name, prose.Number(end)}
		for u, unit := range s.Units {
			if !seen[g.Stimuli[unit.Stimulus]] {
				continue
			}
			row := append(lead, names[u], spreadText(s.Strengths[u][s.After(end)]))
			if s.Intervals != nil {
				row = append(row, spreadText(s.Intervals[u][s.After(end)]))
			}
			rows = append(rows, row)
			lead = []string{"", ""}
		}
	}
	Table(out, "  ", rows)
}

func printProbes(out io.Writer, probes []conditioning.Probe) {
	if len(probes) == 0 {
		return
	}
	rows := [][]string{{"probe", "phase", "response"}}
	for _, probe := range probes {
		row := []string{probe.Type.Name, probe.Phase.Name, spreadText(probe.Response)}
		if len(probe.Curve) > 0 {
			time, response := probe.Peak()
			row = append(row, fmt.Sprintf("%.4g at %.4g s", response, time))
			rows[0] = []string{"probe", "phase", "response at its end", "peak or trough of the mean response"}
		}
		rows = append(rows, row)
	}
	fmt.Fprintln(out)
	Table(out, "  ", rows)
}

// printCurves plots each unit with its own mark: its name if that is one letter, and * where curves meet. It returns
// how many it had marks for.
func printCurves(out io.Writer, g *conditioning.Group, s *conditioning.Summary, names []string, curves [][]conditioning.Spread) int {
	var low, high float64
	for _, curve := range s.Strengths {
		for _, at := range curve {
			low = min(low, at.Mean)
			high = max(high, at.Mean)
		}
	}
	if low == high {
		high = 1
	}
	total := g.Trials()
	stretch := max(plotWidth/total, 1)
	width := min(total*stretch, plotWidth)
	grid := make([][]byte, plotHeight)
	for row := range grid {
		grid[row] = []byte(strings.Repeat(" ", width))
	}
	marks, legend := plotMarks(names)
	for u, mark := range marks {
		for column := stretch - 1; column < width; column += stretch {
			value := curves[u][s.After((column+1)*total/width)].Mean
			cell := &grid[int(math.Round((high-value)/(high-low)*(plotHeight-1)))][column]
			if *cell == ' ' {
				*cell = mark
			} else {
				*cell = '*'
			}
		}
	}
	for row, line := range grid {
		label := ""
		if row%(plotHeight/2) == 0 {
			label = fmt.Sprintf("%.3g", low+(high-low)*float64(plotHeight-1-row)/(plotHeight-1))
		}
		fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf("%9s │%s", label, line), " "))
	}
	axis, numbers, end := slices.Repeat([]string{"─"}, width), "", 0
	for _, phase := range g.Phases {
		end += phase.Trials()
		column := max(end*width/total-1, 0)
		axis[column] = "┴"
		if column > len(numbers) || numbers == "" {
			numbers = pad(numbers, column) + fmt.Sprint(end)
		}
	}
	fmt.Fprintf(out, "%9s └%s\n%11s%s\n", "", strings.Join(axis, ""), "", numbers)
	if legend != nil {
		fmt.Fprintf(out, "%11s%s\n", "", strings.Join(legend, ", "))
	}
	return len(marks)
}

// plotMarks gives a digit to each of the first units whose names are not one ASCII letter, and stops after nine.
func plotMarks(names []string) (marks []byte, legend []string) {
	for _, name := range names {
		switch {
		case len(name) == 1 && name[0] > '9':
			marks = append(marks, name[0])
		case len(legend) == 9:
			return marks, legend
		default:
			legend = append(legend, fmt.Sprintf("%d is %s", len(legend)+1, name))
			marks = append(marks, '0'+byte(len(legend)))
		}
	}
	return marks, legend
}
