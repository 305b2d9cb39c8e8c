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
	histories []*history
	cells     []cell
	cellOf    []int // for each observation, or Unknown if it is missing
	count     int   // of the others
}

type cell struct{ time, count, mean float64 }

func newLayout(e *conditioning.Experiment, data *Data, average bool) (*layout, error) {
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
	known, durations := map[string]int{}, durationsByTrial(data)
	for subject := range runs(order, func(i, j int) bool { return all[i].Group == all[j].Group && all[i].Subject == all[j].Subject }) {
		h := &history{group: all[subject[0]].Group, subject: all[subject[0]].Subject}
		for trial := range runs(subject, func(i, j int) bool { return all[i].Trial == all[j].Trial }) {
			o := &all[trial[0]]
			t := observedTrial{number: o.Trial, kind: Unknown, reinforced: Unknown, durations: durations[Presentation{o.Group, o.Subject, o.Trial, ""}]}
			for _, i := range trial {
				var sameKind, sameOutcome bool
				t.kind, sameKind = agree(t.kind, all[i].Kind)
				t.reinforced, sameOutcome = agree(t.reinforced, all[i].Reinforced)
				if !sameKind || !sameOutcome {
					return nil, fmt.Errorf("the rows for trial %d of group %s disagree on what it was; if they are of different subjects, name those in a column subject", o.Trial, e.Groups[o.Group].Name)
				}
			}
			h.trials = append(h.trials, t)
		}
		key := fmt.Sprint(h.group, h.trials)
		if _, found := known[key]; !found {
			known[key] = len(members)
			l.histories = append(l.histories, h)
			members = append(members, nil)
		}
		l.histories[known[key]].weight++
		members[known[key]] = append(members[known[key]], subject...)
	}
	for h, observations := range members {
		l.addCells(l.histories[h].trials, all, observations)
	}
	return l, l.completeHistories(e, data, average)
}

// durationsByTrial gathers the durations of each trial's stimuli, under a key that names no stimulus.
func durationsByTrial(data *Data) map[Presentation]map[string]float64 {
	trials := map[Presentation]map[string]float64{}
	for at, seconds := range data.Durations {
		trial := Presentation{at.Group, at.Subject, at.Trial, ""}
		if trials[trial] == nil {
			trials[trial] = map[string]float64{}
		}
		trials[trial][at.Stimulus] = seconds
	}
	return trials
}

// agree returns what two rows say of one thing between them, and whether they can both be right.
func agree(a, b int) (int, bool) { return max(a, b), a == b || a == Unknown || b == Unknown }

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

func (l *layout) addCells(trials []observedTrial, all []Observation, observations []int) {
	slices.SortFunc(observations, func(i, j int) int {
		return cmp.Or(all[i].Trial-all[j].Trial, cmp.Compare(all[i].Time, all[j].Time), i-j)
	})
	for trial := range runs(observations, func(i, j int) bool { return all[i].Trial == all[j].Trial }) {
		t := &trials[0]
		t.first = len(l.cells)
		for _, i := range trial {
			l.cellOf[i] = Unknown
			if math.IsNaN(all[i].Response) {
				continue
			}
			if len(l.cells) == t.first || l.cells[len(l.cells)-1].time != all[i].Time {
				l.cells = append(l.cells, cell{time: all[i].Time})
			}
			c := &l.cells[len(l.cells)-1]
			c.count++
			c.mean += (all[i].Response - c.mean) / c.count
			l.cellOf[i] = len(l.cells) - 1
			l.count++
		}
		t.end = len(l.cells)
		trials = trials[1:]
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
	return e.Noisy() || slices.ContainsFunc(l.histories, func(h *history) bool { return h.random })
}
