package study

import (
	"cmp"

	"example.com/ashinami/conditioning"
)

// Trends says how the final strengths depend on each axis, over all values of the others.
type Trends struct {
	// Series names the stimuli, each with its group.
	Series []string
	// Strengths is by axis, then by the place of a value, and then by series.
	Strengths []map[int]map[string]Mean
	// Refused counts the points that the model cannot run, and Refusal is the reason for the first.
	Refused uint64
	Refusal string

	named map[string]bool
}

// Mean is a sum with its number of terms.
type Mean struct {
	Sum   float64
	Count int
}

// Value is the mean.
func (m Mean) Value() float64 { return m.Sum / float64(m.Count) }

func newTrends(axes int) *Trends {
	t := &Trends{named: map[string]bool{}}
	for range axes {
		t.Strengths = append(t.Strengths, map[int]map[string]Mean{})
	}
	return t
}

// name adds a series, if it is new.
func (t *Trends) name(series string) {
	if !t.named[series] {
		t.named[series] = true
		t.Series = append(t.Series, series)
	}
}

func (t *Trends) include(axis, place int, series string, m Mean) {
	if t.Strengths[axis][place] == nil {
		t.Strengths[axis][place] = map[string]Mean{}
	}
	old := t.Strengths[axis][place][series]
	t.Strengths[axis][place][series] = Mean{old.Sum + m.Sum, old.Count + m.Count}
}

// add includes a group's results at a point.
func (t *Trends) add(places []int, g *conditioning.Group, s *conditioning.Summary) {
	for u, name := range s.UnitNames(g) {
		series := name + " in " + g.Name
		t.name(series)
		for axis, place := range places {
			t.include(axis, place, series, Mean{s.Strengths[u][len(s.Trials)-1].Mean, 1})
		}
	}
}

func (t *Trends) merge(other *Trends) {
	t.Refused += other.Refused
	t.Refusal = cmp.Or(t.Refusal, other.Refusal)
	for _, series := range other.Series {
		t.name(series)
	}
	for axis, places := range other.Strengths {
		for place, means := range places {
			for series, m := range means {
				t.include(axis, place, series, m)
			}
		}
	}
}
