package study

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/rwddm"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/learn"
)

// MaxReadings is the most evenly spaced readings at a point.
const MaxReadings = 10_000

// MaxMeans is the most means in a grid's trends.
const MaxMeans = 1_000_000

// Grid is a study that runs an experiment at each point. Every point has the same seed.
type Grid struct {
	Space
	// Readings is the number of evenly spaced trials that are reported, besides the last of each phase.
	Readings int
}

func parseGrid(node document.Node) (*Grid, uint64) {
	fields := node.Fields(append(spaceKeys, "readings")...)
	space, points := parseSpace(fields, conditioning.Options{}, MaxPoints)
	g := &Grid{space, 1}
	if readings := fields.Optional("readings"); readings.Present() {
		g.Readings = readings.Int(1, MaxReadings)
	}
	if means := g.values() * g.series(); node.Err() == nil && means > MaxMeans {
		node.Failf("the summary would have %d means, one for each stimulus of each group at each value, and the limit is %d; give fewer values, or split the experiment", means, MaxMeans)
	}
	return g, points
}

// values counts those on all axes.
func (g *Grid) values() (total int) {
	for _, axis := range g.Axes {
		total += len(axis.Values)
	}
	return total
}

// series counts the stimuli of all groups.
func (g *Grid) series() (total int) {
	for i := 0; g.Experiment != nil && i < len(g.Experiment.Groups); i++ {
		total += len(g.Experiment.Groups[i].Stimuli)
	}
	return total
}

const seriesInRevision1 = 7

// revised looks for what revision 1 of the shards did otherwise. It kept trends for only the first timers of a few
// stimuli, presented a long block's types in runs, rounded durations to steps, took an inhibitor's peak for
// its highest point, and let circuits saturate.
func (g *Grid) revised() bool {
	differs := g.series() > seriesInRevision1 || g.Experiment.Model.Circuit() || slices.Contains(g.Names(), "dt")
	for e := range g.variations("") {
		e.EachType(func(phase *conditioning.Phase, t *conditioning.TrialType) error {
			differs = differs || phase.Spread() && len(phase.Types) > 1
			if e.Model.Timed {
				p := rwddm.ParametersOf(e)
				durations, _ := e.DurationsOf(phase, t)
				rounded := slices.ContainsFunc(durations, func(d conditioning.Duration) bool { return !p.WholeSteps(d) })
				timers := slices.ContainsFunc(t.Stimuli(), func(name string) bool { return p.Timers.Of(name) > 1 })
				differs = differs || rounded || timers || t.Probe
			}
			return nil
		})
	}
	return differs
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

func (g *Grid) minShardPoints() uint64 {
	if e := g.Experiment; !e.Model.Timed {
		// A million trials take some milliseconds, and setting a point up costs about as much as a thousand.
		const inShard, setUp = 1_000_000, 1000
		trials := e.Subjects * len(e.Groups) * e.Groups[0].Trials()
		return uint64(max(inShard/(setUp+trials), 1))
	}
	return 1
}

func (g *Grid) empty() *Result { return &Result{Trends: newTrends(len(g.Axes))} }

func (g *Grid) run(ctx context.Context, first, end uint64, rows io.Writer) (*Result, error) {
	result, out := g.empty(), bufio.NewWriter(rows)
	for point := first; point < end; point++ {
		e, summaries, refusal := g.summarize(ctx, point)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if refusal != nil {
			result.Trends.merge(&Trends{Refused: 1, Refusal: reason(refusal)})
			out.Write(g.cells(point).Cells("", "", "", "", "", "", "", tidy.Text(reason(refusal))).End())
			continue
		}
		for group, summary := range summaries {
			writeSummary(out, g.cells(point), &e.Groups[group], summary)
			result.Trends.add(g.Places(point), &e.Groups[group], summary)
		}
	}
	return result, out.Flush()
}

// summarize runs a point. Unless the context has ended, its error is the reason that the model refuses the point.
func (g *Grid) summarize(ctx context.Context, point uint64) (*conditioning.Experiment, []*conditioning.Summary, error) {
	e, err := g.at(point)
	if err != nil {
		return nil, nil, err
	}
	simulation, err := learn.New(e)
	if err != nil {
		return nil, nil, err
	}
	summaries, err := simulation.Summarize(ctx, g.Readings)
	return e, summaries, err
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
			finish(start(phase).Int(trial), name, "strength", s.Strengths[u][place])
			if s.Intervals != nil {
				finish(start(phase).Int(trial), name, "interval", s.Intervals[u][place])
			}
		}
	}
	for _, probe := range s.Probes {
		finish(start(probe.Phase).Cells(""), probe.Type.Name, "response", probe.Response)
		if probe.Curve != nil {
			time, _ := probe.Peak()
			out.Write(start(probe.Phase).Cells("", tidy.Text(probe.Type.Name), "peak_time").Float(time).Cells("", "").End())
		}
	}
}
