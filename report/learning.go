package report

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/learn"
	"example.com/ashinami/report/internal/figure"
)

// Readings is how many a summary needs for a report.
const Readings = 192

// referenceSubjects is the most that the real-valued model runs beneath a circuit. Only their mean is drawn.
const referenceSubjects = 100

// Learning returns the report on an experiment. For a circuit, it also runs the real-valued model to lay beneath.
func Learning(ctx context.Context, s *conditioning.Simulation, summaries []*conditioning.Summary) (*Report, error) {
	real := make([]*conditioning.Summary, len(summaries))
	if s.Model.Circuit() {
		reference, err := learn.Reference(s, min(s.Subjects, referenceSubjects))
		if err == nil {
			real, err = reference.Summarize(ctx, Readings)
		}
		if err != nil {
			return nil, err
		}
	}
	first, last := &s.Groups[0], len(summaries[0].Trials)-1
	var endings []string
	for u, name := range summaries[0].UnitNames(first) {
		endings = append(endings, fmt.Sprintf("%.3g for %s", summaries[0].Strengths[u][last].Mean, name))
	}
	if most := len(figure.Palette); len(endings) > most {
		endings = append(endings[:most], fmt.Sprintf("others for %d more", len(endings)-most))
	}
	r := &Report{Title: s.Name, Finding: fmt.Sprintf("After %s, group %s ends with a strength of %s.", prose.Count(first.Trials(), "trial"), first.Name, prose.List(endings))}
	design := r.add("Design", fmt.Sprintf("Model %s, with %s in each group and seed %d.", s.Model, prose.Count(s.Subjects, "subject"), s.Seed))
	if s.Subjects > 1 {
		design.Points = append(design.Points, "Lines are means, and bands are one standard deviation over subjects.")
	}
	if s.Model.Circuit() {
		design.Points = append(design.Points, fmt.Sprintf("Dashed lines are the real-valued model, RWDDM, over %s.", prose.Count(min(s.Subjects, referenceSubjects), "subject")))
	}
	if err := s.Runaway(); err != nil {
		design.Points = append(design.Points, runaway(err))
	}
	design.Table = designTable(s.Groups)
	r.add("Final strengths").Table = finalTable(s.Groups, summaries)
	for group := range r.shown(len(s.Groups), "groups") {
		g, summary := &s.Groups[group], summaries[group]
		section := r.add("Group " + g.Name)
		section.draw(strengthFigures(g, summary, real[group])...)
		if s.Model.Timed() {
			heat, timers, err := withinTrials(ctx, s, group, summary.UnitNames(g))
			if err != nil {
				return nil, err
			}
			section.draw(intervalFigures(g, summary, real[group])...)
			section.draw(probeFigures(summary.Probes)...)
			section.draw(heat, timers)
		}
	}
	return r, nil
}

// runaway words the error of Experiment.Runaway, less its place in a file.
func runaway(err error) string {
	fault, _ := errors.AsType[*diag.Error](err)
	return "In " + fault.Message + "."
}

func designTable(groups []conditioning.Group) [][]string {
	rows := [][]string{{"group", "phase", "trials"}}
	for _, g := range groups {
		for _, phase := range g.Phases {
			var types []string
			for _, t := range phase.Types {
				types = append(types, fmt.Sprint(t.Count, t.Name))
			}
			rows = append(rows, []string{g.Name, phase.Name, prose.List(types)})
		}
	}
	return rows
}

// finalTable has every stimulus of every group, also of those that are not drawn.
func finalTable(groups []conditioning.Group, summaries []*conditioning.Summary) [][]string {
	rows := [][]string{{"group", "stimulus", "strength"}}
	for i, s := range summaries {
		for u, name := range s.UnitNames(&groups[i]) {
			rows = append(rows, []string{groups[i].Name, name, fmt.Sprintf("%.4g", s.Strengths[u][len(s.Trials)-1].Mean)})
		}
	}
	return rows
}

func series(key figure.Key, x []float64, spreads []conditioning.Spread) figure.Series {
	s := figure.Series{Key: key, X: x}
	for _, at := range spreads {
		s.Y, s.Spread = append(s.Y, at.Mean), append(s.Spread, at.Deviation())
	}
	return s
}

// byTrial returns a series for each unit in a range, and a dashed one for the same unit of the real-valued model if there is one.
func byTrial(g *conditioning.Group, s, real *conditioning.Summary, first, end int, values func(*conditioning.Summary) [][]conditioning.Spread) (all []figure.Series) {
	var trials []float64
	for _, trial := range s.Trials {
		trials = append(trials, float64(trial))
	}
	for i, name := range s.UnitNames(g)[first:end] {
		u := first + i
		all = append(all, series(figure.Key{Name: name, Colour: figure.Palette[i]}, trials, values(s)[u]))
		if real != nil {
			reference := series(figure.Key{Name: name + " in RWDDM", Colour: figure.Palette[i].Mix(figure.Ink, 0.6), Dashed: true}, trials, values(real)[u])
			reference.Spread = nil
			all = append(all, reference)
		}
	}
	return all
}

func markPhases(a *figure.Axes, g *conditioning.Group) *figure.Figure {
	start := 0
	for _, phase := range g.Phases {
		a.Span(phase.Name, float64(start), float64(start+phase.Trials()))
		start += phase.Trials()
	}
	return a.Figure
}

var trialAxis = figure.Axis{Label: "trial", Whole: true}

func strengthFigures(g *conditioning.Group, s, real *conditioning.Summary) []*figure.Figure {
	return inFigures(len(s.Units), func(first, end int) *figure.Figure {
		curves := byTrial(g, s, real, first, end, func(s *conditioning.Summary) [][]conditioning.Spread { return s.Strengths })
		return markPhases(figure.Curves("Strength. V after each trial.", trialAxis, figure.Axis{Label: "strength V"}, curves...), g)
	})
}

func intervalFigures(g *conditioning.Group, s, real *conditioning.Summary) []*figure.Figure {
	return inFigures(len(s.Units), func(first, end int) *figure.Figure {
		return intervalFigure(g, byTrial(g, s, real, first, end, func(s *conditioning.Summary) [][]conditioning.Spread { return s.Intervals }))
	})
}

// intervalFigure leaves out the first trials, in which a timer is far slower than it ends up.
func intervalFigure(g *conditioning.Group, curves []figure.Series) *figure.Figure {
	longest := 0.0
	for _, curve := range curves {
		longest = max(longest, 2.5*curve.Y[len(curve.Y)-1])
	}
	for i := range curves {
		c := &curves[i]
		from := slices.IndexFunc(c.Y, func(interval float64) bool { return interval <= longest })
		if c.X, c.Y = c.X[from:], c.Y[from:]; c.Spread != nil {
			c.Spread = c.Spread[from:]
		}
	}
	return markPhases(figure.Curves("Learned interval. One over the timer's slope, once it is in range.", trialAxis, figure.Axis{Label: "interval (s)"}, curves...), g)
}

var timeAxis = figure.Axis{Label: "time in the trial (s)"}

func probeFigures(probes []conditioning.Probe) []*figure.Figure {
	return inFigures(len(probes), func(first, end int) *figure.Figure {
		var curves []figure.Series
		for i, probe := range probes[first:end] {
			curve := series(figure.Key{Name: probe.Type.Name, Colour: figure.Palette[i]}, probe.Times, probe.Curve)
			curve.Spread = nil
			curves = append(curves, curve)
		}
		return figure.Curves("Probes. The mean response within each type.", timeAxis, figure.Axis{Label: "response CR"}, curves...).Figure
	})
}

// withinTrials follows the first subject through evenly spaced trials, out of its first few thousand.
func withinTrials(ctx context.Context, s *conditioning.Simulation, group int, names []string) (heat, timers *figure.Figure, err error) {
	const rows, columns, traces = 60, 60, 5
	var cells []cell
	var curves []figure.Series
	trials, longest := min(s.Groups[group].Trials(), 5000), 0.0
	for _, kind := range s.Kinds(group) {
		longest = max(longest, kind.Longest())
	}
	stride, every := (trials+rows-1)/rows, longest/columns
	for subject := s.Subject(group, 0); subject.Next() && subject.Trial.Number <= trials && ctx.Err() == nil; {
		number := subject.Trial.Number
		if (number-1)%stride != 0 || len(subject.Trial.Stimuli) == 0 {
			subject.Run(nil)
			continue
		}
		var curve figure.Series
		unit := -1
		subject.Run(&conditioning.Trace{Every: every, Record: func(m *conditioning.Moment) {
			cells = append(cells, cell{float64(number), m.Time, m.Response})
			for _, a := range m.Units {
				if unit < 0 || a.Unit == unit {
					unit, curve.X, curve.Y = a.Unit, append(curve.X, m.Time), append(curve.Y, a.Timer)
				}
			}
		}})
		// The first trials differ most, so the traces are spaced ever more widely.
		if next := math.Pow(float64(trials), float64(len(curves))/traces); unit >= 0 && float64(number) >= next {
			curve.Key = figure.Key{Name: fmt.Sprintf("%s, trial %d", names[unit], number), Colour: figure.Palette[len(curves)]}
			curves = append(curves, curve)
		}
	}
	timers = figure.Curves("Timers. Single trials of the first subject; the threshold is 1.", timeAxis, figure.Axis{Label: "timer Psi", High: 1}, curves...).Figure
	return heatMap(cells, trials, stride, longest), timers, ctx.Err()
}

// cell is the response at a moment of a trial.
type cell struct{ trial, time, response float64 }

// heatMap draws each sampled trial as a column, a stride wide. Cells of one shade are joined.
func heatMap(cells []cell, trials, stride int, longest float64) *figure.Figure {
	heat, peak := figure.New("Response over time. Trial by trial, for the first subject.", figure.ChartHeight, "trial", "time (s)", "response"), 1e-12
	for _, c := range cells {
		peak = max(peak, math.Abs(c.response))
	}
	a := heat.Axes(figure.Axis{Label: "trial", High: float64((trials + stride - 1) / stride * stride), Whole: true}, figure.Axis{Label: timeAxis.Label, High: longest})
	shade := func(c cell) figure.Colour {
		return figure.Pale.Mix(map[bool]figure.Colour{false: figure.Blue, true: figure.Red}[c.response < 0], math.Round(16*math.Abs(c.response)/peak)/16)
	}
	from := 0.0
	for i, c := range cells {
		heat.Record(c.trial, c.time, c.response)
		if last := i+1 == len(cells) || cells[i+1].trial != c.trial; last || shade(cells[i+1]) != shade(c) {
			if a.Cell(shade(c), c.trial-1, from, c.trial-1+float64(stride), c.time); last {
				c.time = 0
			}
			from = c.time
		}
	}
	keys := []figure.Key{{Name: "CR = 0", Colour: figure.Pale}, {Name: fmt.Sprintf("CR = %.3g", peak), Colour: figure.Blue}}
	if slices.ContainsFunc(cells, func(c cell) bool { return c.response < -peak/32 }) {
		keys = append(keys, figure.Key{Name: fmt.Sprintf("CR = %.3g", -peak), Colour: figure.Red})
	}
	heat.Legend(keys...)
	return heat
}
