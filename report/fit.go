package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/fit"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/report/internal/figure"
)

// Fit returns the report on a fit.
func Fit(data *fit.Data, f *fit.Result) *Report {
	e := f.Experiment
	r := &Report{Title: e.Name, Finding: fmt.Sprintf("Model %s accounts for %.1f%% of the variance in %s.", f.Model, 100*f.RSquared, prose.Count(f.Observations, "response"))}
	estimates := r.add("Estimates")
	estimates.Table = [][]string{{"parameter", "estimate", "95% interval", ""}}
	for _, estimate := range f.Estimates {
		row := []string{estimate.Name, fmt.Sprintf("%.4g", estimate.Value), "", string(estimate.Status)}
		if estimate.Interval != nil {
			row[2] = fmt.Sprintf("%.4g to %.4g", estimate.Interval[0], estimate.Interval[1])
		}
		if estimate.Status == fit.Determined {
			row[3] = ""
		}
		estimates.Table = append(estimates.Table, row)
	}
	for _, names := range f.Confounded {
		estimates.Points = append(estimates.Points, fmt.Sprintf("The data cannot tell %s apart: other values fit just as well. Fix one to estimate the rest.", prose.List(names)))
	}
	for _, pair := range f.Correlated {
		estimates.Points = append(estimates.Points, fmt.Sprintf("The data can barely tell %s from %s: their estimates are correlated beyond 0.99.", pair[0], pair[1]))
	}
	quality := r.add("Quality", fmt.Sprintf("%d of %s reached this fit. The intervals take %s to be independent.", f.Agreeing, prose.Count(f.Starts, "start"), f.Errors))
	if f.Simulated > 0 {
		quality.Points = append(quality.Points, fmt.Sprintf("Predictions are means over about %s.", prose.Count(f.Simulated, "simulated subject")))
	}
	if len(data.Unused) > 0 {
		quality.Points = append(quality.Points, fmt.Sprintf("These columns were not read: %s.", prose.List(data.Unused)))
	}
	quality.Table = [][]string{{"RMS error", "log likelihood", "parameters determined", "AIC", "BIC"},
		{fmt.Sprintf("%.4g", f.RMSE), fmt.Sprintf("%.2f", f.LogLikelihood), fmt.Sprint(f.Rank), fmt.Sprintf("%.2f", f.AIC), fmt.Sprintf("%.2f", f.BIC)}}
	for group := range r.shown(len(e.Groups), "groups") {
		if plots := fitFigures(&e.Groups[group], group, data, f.Predictions); plots != nil {
			r.add("Group " + e.Groups[group].Name).draw(plots...)
		}
	}
	return r
}

// fitFigures draws the data and the fit as means over subjects, by trial or by time, for each type of trial.
func fitFigures(g *conditioning.Group, group int, data *fit.Data, predictions []float64) []*figure.Figure {
	const mostPoints = 300
	var types []string
	for _, phase := range g.Phases {
		for _, t := range phase.Types {
			types = append(types, t.Name)
		}
	}
	place := func(o fit.Observation) (name string, x float64) {
		if o.Kind != fit.Unknown {
			name = types[o.Kind]
		}
		if data.Timed {
			return strings.TrimSpace(g.Phases[g.PhaseOf(o.Trial)].Name + " " + name), o.Time
		}
		return cmp.Or(name, "response"), float64(o.Trial)
	}
	widest := 1e-300
	for _, o := range data.Observations {
		if _, x := place(o); o.Group == group {
			widest = max(widest, x)
		}
	}
	type bin struct{ x, observed, fitted conditioning.Spread }
	var names []string
	bins := map[string]map[int]*bin{}
	for i, o := range data.Observations {
		if o.Group != group || math.IsNaN(o.Response) {
			continue
		}
		name, x := place(o)
		if bins[name] == nil {
			names = append(names, name)
			bins[name] = map[int]*bin{}
		}
		at := int(x / widest * mostPoints)
		b := cmp.Or(bins[name][at], &bin{})
		bins[name][at] = b
		b.x.Add(x)
		b.observed.Add(o.Response)
		b.fitted.Add(predictions[i])
	}
	return inFigures(len(names), func(first, end int) *figure.Figure {
		var dots, lines []figure.Series
		for i, name := range names[first:end] {
			observed := figure.Series{Key: figure.Key{Name: name, Colour: figure.Palette[i].Mix(figure.White, 0.35), Dots: true}}
			fitted := figure.Series{Key: figure.Key{Name: name + ", fitted", Colour: figure.Palette[i].Mix(figure.Ink, 0.3)}}
			for _, at := range slices.Sorted(maps.Keys(bins[name])) {
				b := bins[name][at]
				observed.X = append(observed.X, b.x.Mean)
				observed.Y = append(observed.Y, b.observed.Mean)
				fitted.Y = append(fitted.Y, b.fitted.Mean)
			}
			fitted.X = observed.X
			dots = append(dots, observed)
			lines = append(lines, fitted)
		}
		title := "Fit. Dots are the mean of the data, and lines the model."
		y := figure.Axis{Label: "response"}
		if data.Timed {
			return figure.Curves(title, timeAxis, y, append(dots, lines...)...).Figure
		}
		return markPhases(figure.Curves(title, figure.Axis{Label: "trial", High: float64(g.Trials()), Whole: true}, y, append(dots, lines...)...), g)
	})
}
