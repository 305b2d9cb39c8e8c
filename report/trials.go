package report

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/report/internal/figure"
)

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
					unit = a.Unit
					curve.X = append(curve.X, m.Time)
					curve.Y = append(curve.Y, a.Timer)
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
	heat := figure.New("Response over time. Trial by trial, for the first subject.", figure.ChartHeight, "trial", "time (s)", "response")
	peak := 1e-12
	for _, c := range cells {
		peak = max(peak, math.Abs(c.response))
	}
	a := heat.Axes(figure.Axis{Label: "trial", High: float64((trials + stride - 1) / stride * stride), Whole: true}, figure.Axis{Label: timeAxis.Label, High: longest})
	shade := func(c cell) figure.Colour {
		const shades = 16
		full := figure.Blue
		if c.response < 0 {
			full = figure.Red
		}
		return figure.Pale.Mix(full, math.Round(shades*math.Abs(c.response)/peak)/shades)
	}
	from := 0.0
	for i, c := range cells {
		heat.Record(c.trial, c.time, c.response)
		if last := i+1 == len(cells) || cells[i+1].trial != c.trial; last || shade(cells[i+1]) != shade(c) {
			a.Cell(shade(c), c.trial-1, from, c.trial-1+float64(stride), c.time)
			if last {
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
