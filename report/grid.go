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

// refusals says how many points a model could not run. It is an error if that is all of them.
func refusals(refused, points uint64, reason string) ([]string, error) {
	switch refused {
	case 0:
		return nil, nil
	case points:
		return nil, fmt.Errorf("the model refuses every point of the study: %s", reason)
	}
	return []string{fmt.Sprintf("The model refuses %s, which results.csv marks. The first reason is: %s.", prose.Count(refused, "point"), reason)}, nil
}

// Grid returns the report on a grid.
func Grid(s *study.Study, g *study.Grid, trends *study.Trends) (*Report, error) {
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
				c.X, c.Y = slices.Insert(c.X, at, x), slices.Insert(c.Y, at, mean.Value())
			}
		}
	}
	x := curves[0].X
	if len(x) < 2 {
		return nil
	}
	return figure.Curves(title, figure.Axis{Label: axis.Name, Low: x[0], High: x[0]}, figure.Axis{Label: "strength V"}, curves...).Figure
}

// Widths returns the report on a study of circuits.
func Widths(name string, w *study.Widths, circuits []study.Circuit) (*Report, error) {
	built := slices.DeleteFunc(slices.Clone(circuits), func(c study.Circuit) bool { return c.Refusal != "" })
	firstRefused := max(slices.IndexFunc(circuits, func(c study.Circuit) bool { return c.Refusal != "" }), 0)
	points, err := refusals(uint64(len(circuits)-len(built)), uint64(len(circuits)), circuits[firstRefused].Refusal)
	if err != nil {
		return nil, err
	}
	front, percent := study.Front(circuits), func(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
	smallest, finest := front[0], front[len(front)-1]
	r := &Report{Title: name, Finding: fmt.Sprintf("Of %s, the smallest has %d LUTs and an error of %s, and the most accurate %d and %s.",
		prose.Count(len(built), "circuit"), smallest.LUTs, percent(smallest.Inaccuracy()), finest.LUTs, percent(finest.Inaccuracy()))}
	s := r.add("Pareto front", append(points,
		fmt.Sprintf("No other circuit is both as small and as accurate as one of these. Sizes are for %s, by %s.", w.Family.Name, smallest.Tool),
		"Errors are against real-valued RWDDM: the RMS of strength as a share of its peak, and that of the final interval. The larger counts.")...)
	if subjects := slices.MaxFunc(built, func(a, b study.Circuit) int { return a.Subjects - b.Subjects }).Subjects; subjects > 1 {
		s.Points = append(s.Points, fmt.Sprintf("They compare means of %s, so with noise they include the chance difference between two samples.", prose.Count(subjects, "subject")))
	}
	s.Table = [][]string{append(w.Names(), "LUTs", "flip-flops", "strength error", "timing error")}
	for _, c := range front {
		s.Table = append(s.Table, append(w.Values(c.Point), fmt.Sprint(c.LUTs), fmt.Sprint(c.FlipFlops), percent(c.StrengthError), percent(c.TimingError)))
	}
	plot := func(key figure.Key, circuits []study.Circuit) figure.Series {
		series := figure.Series{Key: key}
		for _, c := range circuits {
			series.X, series.Y = append(series.X, float64(c.LUTs)), append(series.Y, 100*c.Inaccuracy())
		}
		return series
	}
	size := figure.Axis{Label: "LUTs", Low: float64(smallest.LUTs) * 0.97, High: float64(smallest.LUTs), Whole: true}
	s.draw(figure.Curves("Accuracy against size. Each dot is a circuit.", size, figure.Axis{Label: "error (%)"},
		plot(figure.Key{Name: "Pareto front", Colour: figure.Red}, front), plot(figure.Key{Name: "circuits", Colour: figure.Blue, Dots: true}, built)).Figure)
	return r, nil
}
