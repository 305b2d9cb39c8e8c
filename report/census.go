package report

import (
	"fmt"

	"example.com/ashinami/census"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/report/internal/figure"
	"example.com/ashinami/study"
)

// censusReport returns the report on a census.
func censusReport(name string, c *study.Census, tally *census.Tally) *Report {
	var all census.Count
	for class := range c.Classes {
		all.Merge(tally.Class(class))
	}
	networks := prose.Number(all.Networks()) + " " + c.Description
	r := &Report{Title: name, Finding: fmt.Sprintf("Of the %s, %s attract every state to one orbit.", networks, prose.Number(all.Recovery.Total()))}
	if c.Samples > 0 {
		r.Finding = fmt.Sprintf("Of %s, drawn with seed %d, %s attract every state to one orbit.", networks, c.Seed, prose.Number(all.Recovery.Total()))
	}
	if c.Stored != nil {
		r.add("Networks that store the orbit").Table = storingTable(c, all, tally.Counts[0][1])
	}
	main := "The main orbit is the one with the largest basin or, of equals, the longest."
	if c.Stored != nil {
		main = "The main orbit is the stored one."
	}
	classes := r.add("Means", main+" Direct counts the states that are on it after one step.")
	classes.Table = [][]string{{"class", "networks", "orbits", "period", "basin", "direct", "with one orbit", "their recovery"}}
	for class, name := range c.Classes {
		count := tally.Class(class)
		mean := func(h census.Histogram) string {
			if h.Total() == 0 {
				return ""
			}
			return fmt.Sprintf("%.2f", h.Mean())
		}
		classes.Table = append(classes.Table, []string{name, prose.Number(count.Networks()), mean(count.Orbits), mean(count.Period), mean(count.Basin),
			mean(count.Direct), prose.Number(count.Recovery.Total()), mean(count.Recovery)})
	}
	titles := []string{"Orbits. Their number in a network.", "Period. That of the main orbit.", "Basin. The states that end on the main orbit.",
		"Direct stability. The states that are on the main orbit after one step.", "Recovery. The longest transient, in networks with one orbit."}
	for i, h := range all.Histograms() {
		classes.draw(distribution(titles[i], census.CountNames[i], *h))
	}
	if len(tally.Best) > 0 {
		r.addBest(c, tally.Best)
	}
	return r
}

func storingTable(c *study.Census, all, smooth census.Count) (rows [][]string) {
	add := func(what string, networks uint64) {
		rows = append(rows, []string{what, prose.Number(networks), prose.Percent(networks, all.Networks())})
	}
	rows = [][]string{{"that", "networks", "share"}}
	add("store it", all.Networks())
	wanted := all
	if len(c.From) > 0 {
		add("switch to it smoothly", smooth.Networks())
	}
	add("attract all states", all.Recovery.Total())
	if len(c.From) > 0 {
		add("do both", smooth.Recovery.Total())
		wanted = smooth
	}
	if steps := wanted.Recovery.Values(); len(steps) > 0 {
		add(fmt.Sprintf("then recover in %s, the fewest here", prose.Count(int(steps[0]), "step")), wanted.Recovery.Counts[steps[0]])
	}
	return rows
}

func (r *Report) addBest(c *study.Census, best []census.Outcome) {
	const most = 10
	var order []string
	for _, m := range c.Order {
		order = append(order, m.String())
	}
	s := r.add("Best, by " + prose.List(order))
	if len(best) > most {
		s.Points = []string{fmt.Sprintf("These are the first %d of the %d in best.csv.", most, len(best))}
	}
	s.Table = [][]string{{"file", "class", "orbits", "period", "basin", "direct", "transient"}}
	for rank, o := range best[:min(len(best), most)] {
		row := []string{study.BestFile(rank), c.Classes[o.Class]}
		for m := census.Orbits; m <= census.Transient; m++ {
			row = append(row, prose.Number(uint64(o.Of(m))))
		}
		s.Table = append(s.Table, row)
	}
	net := c.Network(best[0], "", c.Neurons)
	s.draw(wiring(net, net.Modes[0]))
}

// distribution draws a histogram in at most 64 bars. It is nil if the histogram has fewer than two values.
func distribution(title, measure string, h census.Histogram) *figure.Figure {
	values := h.Values()
	if len(values) < 2 {
		return nil
	}
	first, span := values[0], values[len(values)-1]-values[0]
	width := span/64 + 1
	bars := make([]float64, span/width+1)
	for value, networks := range h.Counts {
		bars[(value-first)/width] += float64(networks)
	}
	return figure.Bars(title, measure, "networks", int(first), int(width), bars)
}
