package report

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/learn"
	"example.com/ashinami/report/internal/figure"
)

// Readings is how many a summary needs for a report: enough for a smooth curve, and few enough for a small page.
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
		design.Points = append(design.Points, fmt.Sprintf("Dashed lines are the real-valued model, %s, over %s.", strings.ToUpper(s.Model.Approximates.Name),
			prose.Count(min(s.Subjects, referenceSubjects), "subject")))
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
		if s.Model.Timed {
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
		s.Y = append(s.Y, at.Mean)
		s.Spread = append(s.Spread, at.Deviation())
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
		c.X, c.Y = c.X[from:], c.Y[from:]
		if c.Spread != nil {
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
