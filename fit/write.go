package fit

import (
	"fmt"
	"io"
	"math"

	"example.com/ashinami/internal/tidy"
)

// WriteEstimates writes CSV with a row for each estimate.
func (r *Result) WriteEstimates(w io.Writer) error {
	table := tidy.NewWriter(w, "parameter", "estimate", "low", "high", "status")
	for _, e := range r.Estimates {
		row := table.Row().Cells(tidy.Text(e.Name)).Float(e.Value)
		if e.Interval == nil {
			row = row.Cells("", "")
		} else {
			row = row.Float(e.Interval[0]).Float(e.Interval[1])
		}
		table.Write(row.Cells(tidy.Cell(e.Status)).End()) // an error stays with the buffer
	}
	return table.Flush()
}

// WritePredictions writes CSV with a row for each response that was fitted.
func (r *Result) WritePredictions(w io.Writer, data *Data) error {
	columns := []string{"group", "subject", "trial", "response", "fitted"}
	if data.Timed {
		columns = []string{"group", "subject", "trial", "time", "response", "fitted"}
	}
	table := tidy.NewWriter(w, columns...)
	for i, o := range data.Observations {
		row := table.Row().Cells(tidy.Text(r.Experiment.Groups[o.Group].Name), tidy.Text(o.Subject)).Int(o.Trial)
		if data.Timed {
			row = row.Float(o.Time)
		}
		if !math.IsNaN(o.Response) {
			table.Write(row.Float(o.Response).Float(r.Predictions[i]).End())
		}
	}
	return table.Flush()
}

// File returns the experiment with its fitted parameters. An experiment has no baseline, so a comment gives that.
func (r *Result) File() []byte {
	text := r.Experiment.File()
	for _, e := range r.Estimates {
		if e.Name == Baseline {
			text = fmt.Appendf(text, "# The fit also adds a baseline of %v to every response, which learn does not.\n", e.Value)
		}
	}
	return text
}
