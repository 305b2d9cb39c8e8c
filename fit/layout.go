package fit

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"example.com/ashinami/conditioning"
)

// layout arranges data for predicting. Subjects who went through the same trials share a history, and observations
// of one moment of a history share a cell, so the model runs once for all of them.
type layout struct {
	timed     bool
	histories []history
	cells     []cell
	cellOf    []int // for each observation, or Unknown if it is missing
	count     int   // of the others
}

type history struct {
	group  int
	trials []observedTrial // in order
	random bool            // some trials have to be drawn
	weight int             // the subjects who share it
}

type observedTrial struct {
	number, kind, reinforced int
	first, end               int // its cells, in order of time
}

type cell struct{ time, count, mean float64 }

func newLayout(e *conditioning.Experiment, data *Data) (*layout, error) {
	all := data.Observations
	l := &layout{timed: data.Timed, cellOf: make([]int, len(all))}
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := &all[i], &all[j]
		return cmp.Or(a.Group-b.Group, cmp.Compare(a.Subject, b.Subject), a.Trial-b.Trial, i-j)
	})
	var members [][]int // the observations of each history
	known := map[string]int{}
	for subject := range runs(order, func(i, j int) bool { return all[i].Group == all[j].Group && all[i].Subject == all[j].Subject }) {
		h := history{group: all[subject[0]].Group}
		for trial := range runs(subject, func(i, j int) bool { return all[i].Trial == all[j].Trial }) {
			o := &all[trial[0]]
			if slices.ContainsFunc(trial, func(i int) bool { return all[i].Kind != o.Kind || all[i].Reinforced != o.Reinforced }) {
				return nil, fmt.Errorf("the rows for trial %d of group %s disagree on what it was; if they are of different subjects, name those in a column subject", o.Trial, e.Groups[o.Group].Name)
			}
			h.trials = append(h.trials, observedTrial{number: o.Trial, kind: o.Kind, reinforced: o.Reinforced})
		}
		key := fmt.Sprint(h.group, h.trials)
		if _, found := known[key]; !found {
			h.random = h.isRandom(&e.Groups[h.group])
			known[key], l.histories, members = len(members), append(l.histories, h), append(members, nil)
		}
		l.histories[known[key]].weight++
		members[known[key]] = append(members[known[key]], subject...)
	}
	for h, observations := range members {
		l.addCells(l.histories[h].trials, all, observations)
	}
	return l, nil
}

// runs yields each run of items that are the same as its first.
func runs(items []int, same func(first, other int) bool) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for len(items) > 0 {
			end := 1
			for end < len(items) && same(items[0], items[end]) {
				end++
			}
			if !yield(items[:end]) {
				return
			}
			items = items[end:]
		}
	}
}

// isRandom reports whether the design leaves to chance something that the data do not say.
func (h *history) isRandom(g *conditioning.Group) bool {
	kinds, outcomes := make([]int, len(g.Phases)), make([]int, len(g.Phases))
	for _, t := range h.trials {
		kinds[g.PhaseOf(t.number)] += min(t.kind+1, 1)
		outcomes[g.PhaseOf(t.number)] += min(t.reinforced+1, 1)
	}
	for i, p := range g.Phases {
		if p.Shuffled && len(p.Types) > 1 && kinds[i] < p.Trials() || p.Reinforcement > 0 && p.Reinforcement < 1 && outcomes[i] < p.Trials() {
			return true
		}
	}
	return false
}

func (l *layout) addCells(trials []observedTrial, all []Observation, observations []int) {
	slices.SortFunc(observations, func(i, j int) int {
		return cmp.Or(all[i].Trial-all[j].Trial, cmp.Compare(all[i].Time, all[j].Time), i-j)
	})
	for trial := range runs(observations, func(i, j int) bool { return all[i].Trial == all[j].Trial }) {
		t := &trials[0]
		t.first = len(l.cells)
		for _, i := range trial {
			if l.cellOf[i] = Unknown; math.IsNaN(all[i].Response) {
				continue
			}
			if len(l.cells) == t.first || l.cells[len(l.cells)-1].time != all[i].Time {
				l.cells = append(l.cells, cell{time: all[i].Time})
			}
			c := &l.cells[len(l.cells)-1]
			c.count++
			c.mean += (all[i].Response - c.mean) / c.count
			l.cellOf[i], l.count = len(l.cells)-1, l.count+1
		}
		t.end, trials = len(l.cells), trials[1:]
	}
}

// subjects counts those in the data.
func (l *layout) subjects() (total int) {
	for _, h := range l.histories {
		total += h.weight
	}
	return total
}

// random reports whether a prediction is a mean over simulated subjects.
func (l *layout) random(e *conditioning.Experiment) bool {
	return e.Model.Timed() && (e.Parameters.Noise > 0 || e.HasVariableDurations()) || slices.ContainsFunc(l.histories, func(h history) bool { return h.random })
}
