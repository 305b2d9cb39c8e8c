package report

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/report/internal/figure"
	"example.com/ashinami/study"
)

// mostValues is how many of an axis's values a table shows.
const mostValues = 20

// gridReport returns the report on a grid.
func gridReport(s *study.Study, g *study.Grid, trends *study.Trends) (*Report, error) {
	refused, err := refusals(trends.Refused, s.Points, trends.Refusal)
	if err != nil {
		return nil, err
	}
	e := g.Experiment
	r := &Report{Title: s.Name, Finding: fmt.Sprintf("Experiment %s ran on model %s at %s, with %s in each group.",
		e.Name, e.Model, prose.Count(s.Points-trends.Refused, "point"), prose.Count(e.Subjects, "subject"))}
	if refused != nil {
		r.add("Refused", refused...)
	}
	if err := g.Runaway(); err != nil {
		r.add("No equilibrium", runaway(err))
	}
	for a, axis := range g.Axes {
		section := r.add("Final strength by " + axis.Name)
		if len(g.Axes) > 1 {
			section.Points = []string{"Each is a mean over the other parameters."}
		}
		section.tabulateTrend(axis, trends.Series, trends.Strengths[a])
		section.draw(inFigures(len(trends.Series), func(first, end int) *figure.Figure {
			return trendFigure(section.Title+".", axis, trends.Series[first:end], trends.Strengths[a])
		})...)
	}
	return r, nil
}

// tabulateTrend gives every series, at up to mostValues of an axis's values from its first to its last.
func (s *Section) tabulateTrend(axis study.Axis, series []string, means map[int]map[string]study.Mean) {
	shown := min(len(axis.Values), mostValues)
	if shown < len(axis.Values) {
		s.Points = append(s.Points, fmt.Sprintf("The table has %d of the %s values, and results.csv has all.", shown, prose.Number(len(axis.Values))))
	}
	s.Table = [][]string{append([]string{axis.Name}, series...)}
	for i := range shown {
		place := i * (len(axis.Values) - 1) / max(shown-1, 1)
		row := []string{axis.Values[place]}
		for _, name := range series {
			cell := ""
			if mean := means[place][name]; mean.Count > 0 {
				cell = fmt.Sprintf("%.4g", mean.Value())
			}
			row = append(row, cell)
		}
		s.Table = append(s.Table, row)
	}
}

// trendFigure is nil for an axis that has other values than numbers, or only one.
func trendFigure(title string, axis study.Axis, series []string, means map[int]map[string]study.Mean) *figure.Figure {
	curves := make([]figure.Series, len(series))
	for place, text := range axis.Values {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return nil
		}
		for i, name := range series {
			c := &curves[i]
			c.Key = figure.Key{Name: name, Colour: figure.Palette[i]}
			if mean := means[place][name]; mean.Count > 0 {
				at, _ := slices.BinarySearch(c.X, x)
				c.X = slices.Insert(c.X, at, x)
				c.Y = slices.Insert(c.Y, at, mean.Value())
			}
		}
	}
	x := curves[0].X
	if len(x) < 2 {
		return nil
	}
	return figure.Curves(title, figure.Axis{Label: axis.Name, Low: x[0], High: x[0]}, figure.Axis{Label: "strength V"}, curves...).Figure
}
