package report

import (
	"fmt"
	"slices"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/report/internal/figure"
	"example.com/ashinami/study"
)

// widthsReport returns the report on a study of circuits.
func widthsReport(name string, w *study.Widths, circuits []study.Circuit) (*Report, error) {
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
		fmt.Sprintf("No other circuit is both as small and as accurate as one of these. Sizes are for %s, by %s.", w.Family.Title, smallest.Tool),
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
			series.X = append(series.X, float64(c.LUTs))
			series.Y = append(series.Y, 100*c.Inaccuracy())
		}
		return series
	}
	size := figure.Axis{Label: "LUTs", Low: float64(smallest.LUTs) * 0.97, High: float64(smallest.LUTs), Whole: true}
	s.draw(figure.Curves("Accuracy against size. Each dot is a circuit.", size, figure.Axis{Label: "error (%)"},
		plot(figure.Key{Name: "Pareto front", Colour: figure.Red}, front), plot(figure.Key{Name: "circuits", Colour: figure.Blue, Dots: true}, built)).Figure)
	return r, nil
}
