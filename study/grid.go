package study

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/learn"
)

// MaxReadings is the most evenly spaced readings at a point.
const MaxReadings = 10_000

// Grid is a study that runs an experiment at each point. Every point has the same seed.
type Grid struct {
	Space
	// Readings is the number of evenly spaced trials that are reported, besides the last of each phase.
	Readings int
}

func parseGrid(node document.Node) (*Grid, uint64) {
	fields := node.Fields(append(spaceKeys, "readings")...)
	space, points := parseSpace(fields, "", MaxPoints)
	g := &Grid{space, 1}
	if readings := fields.Optional("readings"); readings.Present() {
		g.Readings = readings.Int(1, MaxReadings)
	}
	return g, points
}

func (g *Grid) write(text *bytes.Buffer, files map[string][]byte) {
	fmt.Fprintf(text, "grid:\n  readings: %d\n", g.Readings)
	g.Space.write(text, files)
}

// Table has a row for each point, group, reading, stimulus or probe, and measure. A point that the model refuses has
// one row, with the reason.
func (g *Grid) Table() (string, []string) {
	return "results.csv", slices.Concat([]string{"point"}, g.Names(), []string{"group", "phase", "trial", "stimulus", "measure", "mean", "sd", "refused"})
}

func (g *Grid) grain() uint64 {
	if e := g.Experiment; !e.Model.Timed() {
		return uint64(max(1_000_000/(1000+e.Subjects*len(e.Groups)*e.Groups[0].Trials()), 1))
	}
	return 1
}

func (g *Grid) empty() *Result { return &Result{Trends: newTrends(len(g.Axes))} }

func (g *Grid) run(ctx context.Context, first, end uint64, rows io.Writer) (*Result, error) {
	result, out := g.empty(), bufio.NewWriter(rows)
	for point := first; point < end; point++ {
		var simulation *conditioning.Simulation
		e, refusal := g.at(point)
		if refusal == nil {
			simulation, refusal = learn.New(e)
		}
		if refusal != nil {
			result.Trends.merge(&Trends{Refused: 1, Refusal: reason(refusal)})
			out.Write(g.cells(point).Cells("", "", "", "", "", "", "", tidy.Text(reason(refusal))).End())
			continue
		}
		summaries, err := simulation.Summarize(ctx, g.Readings)
		if err != nil {
			return nil, err
		}
		for group, summary := range summaries {
			writeSummary(out, g.cells(point), &e.Groups[group], summary)
			result.Trends.add(g.Places(point), &e.Groups[group], summary)
		}
	}
	return result, out.Flush()
}

// reason leaves out a refusal's position, which depends on where the study was run from.
func reason(refusal error) string {
	if fault, placed := errors.AsType[*diag.Error](refusal); placed {
		return fault.Message
	}
	return refusal.Error()
}

func writeSummary(out *bufio.Writer, point tidy.Row, g *conditioning.Group, s *conditioning.Summary) {
	start := func(phase *conditioning.Phase) tidy.Row {
		return append(tidy.Row(out.AvailableBuffer()), point...).Cells(tidy.Text(g.Name), tidy.Text(phase.Name))
	}
	finish := func(row tidy.Row, stimulus string, measure tidy.Cell, value conditioning.Spread) {
		out.Write(row.Cells(tidy.Text(stimulus), measure).Float(value.Mean).Float(value.Deviation()).Cells("").End()) // an error stays with the buffer
	}
	names := s.UnitNames(g)
	for place, trial := range s.Trials {
		phase := &g.Phases[g.PhaseOf(trial)]
		for u, name := range names {
			if finish(start(phase).Int(trial), name, "strength", s.Strengths[u][place]); s.Intervals != nil {
				finish(start(phase).Int(trial), name, "interval", s.Intervals[u][place])
			}
		}
	}
	for _, probe := range s.Probes {
		if finish(start(probe.Phase).Cells(""), probe.Type.Name, "response", probe.Response); probe.Curve != nil {
			time, _ := probe.Peak()
			out.Write(start(probe.Phase).Cells("", tidy.Text(probe.Type.Name), "peak_time").Float(time).Cells("", "").End())
		}
	}
}

// MaxSeries is the number of stimuli, through all groups, whose trends are kept.
const MaxSeries = 7

// Trends says how the final strengths depend on each axis, over all values of the others.
type Trends struct {
	// Series names the first stimuli, each with its group.
	Series []string
	// Strengths is by axis, then by the place of a value, and then by series.
	Strengths []map[int]map[string]Mean
	// Refused counts the points that the model cannot run, and Refusal is the reason for the first.
	Refused uint64
	Refusal string
}

// Mean is a sum with its number of terms.
type Mean struct {
	Sum   float64
	Count int
}

// Value is the mean.
func (m Mean) Value() float64 { return m.Sum / float64(m.Count) }

func newTrends(axes int) *Trends {
	t := &Trends{}
	for range axes {
		t.Strengths = append(t.Strengths, map[int]map[string]Mean{})
	}
	return t
}

// keeps reports whether a series is one of the first, and makes it one if there is room.
func (t *Trends) keeps(series string) bool {
	if len(t.Series) < MaxSeries && !slices.Contains(t.Series, series) {
		t.Series = append(t.Series, series)
	}
	return slices.Contains(t.Series, series)
}

func (t *Trends) include(axis, place int, series string, m Mean) {
	if t.Strengths[axis][place] == nil {
		t.Strengths[axis][place] = map[string]Mean{}
	}
	old := t.Strengths[axis][place][series]
	t.Strengths[axis][place][series] = Mean{old.Sum + m.Sum, old.Count + m.Count}
}

// add includes the first timer of each stimulus.
func (t *Trends) add(places []int, g *conditioning.Group, s *conditioning.Summary) {
	for u, unit := range s.Units {
		if series := g.Stimuli[unit.Stimulus] + " in " + g.Name; unit.Timer == 0 && t.keeps(series) {
			for axis, place := range places {
				t.include(axis, place, series, Mean{s.Strengths[u][len(s.Trials)-1].Mean, 1})
			}
		}
	}
}

func (t *Trends) merge(other *Trends) {
	t.Refused, t.Refusal = t.Refused+other.Refused, cmp.Or(t.Refusal, other.Refusal)
	for _, series := range other.Series {
		t.keeps(series)
	}
	for axis, places := range other.Strengths {
		for place, means := range places {
			for series, m := range means {
				t.include(axis, place, series, m)
			}
		}
	}
}
