package study

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/eda"
	"example.com/ashinami/fpga"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/learn"
	"example.com/ashinami/verilog"
)

// MaxCircuits is the most points in a study of widths.
const MaxCircuits = 10_000

// noisySubjects is the fewest subjects over which a circuit with noise is compared with the real-valued model.
// The chance error of their mean is then a thirtieth of the spread between subjects.
const noisySubjects = 1000

// Widths is a study that synthesises a learning circuit at each point, and compares it with real-valued RWDDM.
type Widths struct {
	Space
	Family *fpga.Family
	// Timeout, unless 0, bounds each run of Yosys.
	Timeout time.Duration
}

func parseWidths(node document.Node) (*Widths, uint64) {
	fields := node.Fields(append(spaceKeys, "fpga")...)
	space, points := parseSpace(fields, conditioning.Options{Circuit: true}, MaxCircuits)
	w := &Widths{Space: space, Family: fpga.Series7}
	if family := fields.Optional("fpga"); family.Present() {
		w.Family = fpga.Families[family.Choice("FPGA", fpga.Names())]
	}
	if node.Err() == nil && !w.Experiment.Model.Circuit() {
		fields.Optional("model").Failf("only a circuit has widths; use model eca or euler")
	}
	return w, points
}

func (w *Widths) write(text *bytes.Buffer, files map[string][]byte) {
	fmt.Fprintf(text, "widths:\n  fpga: %s\n", w.Family.Name)
	w.Space.write(text, files)
}

// Circuit is the measurements at a point, unless it has a refusal.
type Circuit struct {
	Point           uint64
	Refusal         string
	Tool            string
	LUTs, FlipFlops int
	Subjects        int // whose mean is compared
	// StrengthError is the RMS error of strength over trials, as a share of the peak. TimingError is the relative
	// error of the learned interval at the end. Each is the worst of any group and stimulus.
	StrengthError, TimingError float64
}

// Inaccuracy is the larger error.
func (c Circuit) Inaccuracy() float64 { return max(c.StrengthError, c.TimingError) }

// Front returns the circuits that no other beats on both LUTs and inaccuracy, the smallest first.
func Front(circuits []Circuit) (front []Circuit) {
	bySize := func(a, b Circuit) int { return cmp.Or(a.LUTs-b.LUTs, cmp.Compare(a.Inaccuracy(), b.Inaccuracy())) }
	for _, c := range slices.SortedStableFunc(slices.Values(circuits), bySize) {
		if c.Refusal == "" && (front == nil || c.Inaccuracy() < front[len(front)-1].Inaccuracy()) {
			front = append(front, c)
		}
	}
	return front
}

// Table is empty, as a row depends on the other points. See Files.
func (w *Widths) Table() (string, []string) { return "", nil }

// Files returns results.csv, with a row for each circuit.
func (w *Widths) Files(circuits []Circuit) map[string][]byte {
	front := Front(circuits)
	table := tidy.Header(slices.Concat([]string{"point"}, w.Names(), []string{"luts", "flip_flops", "strength_error", "timing_error", "pareto", "tool", "refused"})...)
	for _, c := range circuits {
		table = append(table, w.cells(c.Point)...)
		if c.Refusal == "" {
			table = table.Int(c.LUTs).Int(c.FlipFlops).Float(c.StrengthError).Float(c.TimingError)
		} else {
			table = table.Cells("", "", "", "")
		}
		table = table.Bool(slices.Contains(front, c)).Cells(tidy.Text(c.Tool), tidy.Text(c.Refusal)).End()
	}
	return map[string][]byte{"results.csv": table}
}

func (w *Widths) minShardPoints() uint64 { return 1 }

// revised is true, as revision 1 compared circuits that saturate, and rounded the durations in their reference.
func (w *Widths) revised() bool { return true }

func (w *Widths) empty() *Result { return &Result{} }

func (w *Widths) run(ctx context.Context, first, end uint64, _ io.Writer) (*Result, error) {
	result := w.empty()
	for point := first; point < end; point++ {
		c, err := w.measure(ctx, point)
		if err != nil {
			return nil, err
		}
		result.Circuits = append(result.Circuits, c)
	}
	return result, nil
}

func (w *Widths) measure(ctx context.Context, point uint64) (Circuit, error) {
	var core *verilog.Core
	e, refusal := w.at(point)
	if refusal == nil {
		core, refusal = verilog.Learner(e)
	}
	if refusal != nil {
		return Circuit{Point: point, Refusal: reason(refusal)}, nil
	}
	limited, cancel := eda.WithTimeout(ctx, w.Timeout)
	defer cancel()
	netlist, err := eda.Synthesize(limited, w.Family, core.Name, core.Source)
	if err != nil {
		return Circuit{}, err
	}
	c := Circuit{Point: point, Tool: netlist.Tool, LUTs: netlist.LUTs, FlipFlops: netlist.FlipFlops}
	err = c.compare(ctx, e)
	if saturation, is := errors.AsType[*conditioning.Saturation](err); is {
		return Circuit{Point: point, Refusal: saturation.Error()}, nil
	}
	return c, err
}

// compare finds the errors in the subjects' mean.
func (c *Circuit) compare(ctx context.Context, e *conditioning.Experiment) error {
	const readings = 1000
	if e.Noisy() {
		e.Subjects = max(e.Subjects, noisySubjects)
	}
	c.Subjects = e.Subjects
	hardware, err := learn.New(e)
	if err != nil {
		return err
	}
	reference, err := learn.Reference(hardware, e.Subjects)
	if err != nil {
		return err
	}
	got, err := hardware.Summarize(ctx, readings)
	if err != nil {
		return err
	}
	want, err := reference.Summarize(ctx, readings)
	if err != nil {
		return err
	}
	for group, real := range want {
		last, peak, worst := len(real.Trials)-1, 0.0, 0.0
		for u, strengths := range real.Strengths {
			var squares float64
			for place, strength := range strengths {
				squares += math.Pow(got[group].Strengths[u][place].Mean-strength.Mean, 2)
				peak = max(peak, math.Abs(strength.Mean))
			}
			worst = max(worst, math.Sqrt(squares/float64(len(strengths))))
			c.TimingError = max(c.TimingError, math.Abs(got[group].Intervals[u][last].Mean/real.Intervals[u][last].Mean-1))
		}
		if peak > 0 {
			c.StrengthError = max(c.StrengthError, worst/peak)
		}
	}
	return nil
}
