package conditioning

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"example.com/ashinami/internal/tidy"
)

// WriteTrials streams CSV with a row for each group, subject, trial and unit of that group, present or not.
func (s *Simulation) WriteTrials(ctx context.Context, w io.Writer) error {
	columns := []string{"present", "reinforced", "response", "strength_before", "strength_after"}
	timed := s.Model.Timed
	if timed {
		columns = append(columns, "slope_after", "duration")
	}
	return s.writeCSV(ctx, w, columns, func(subject *Subject, rows *rowBuffer) error {
		// A number is written as text once, and that text serves until the number changes.
		units := subject.Units()
		strengths := make([]numberText, len(units))
		slopes := make([]numberText, len(units))
		for u, unit := range units {
			strengths[u].of(unit.Strength)
		}
		var response, duration numberText
		for subject.Next() {
			t := &subject.Trial
			value := subject.Run(nil)
			rows.startTrial(subject)
			for u, unit := range units {
				place, present := slices.BinarySearch(t.Stimuli, unit.Stimulus)
				row := append(rows.startRow(u).Bool(present).Bool(t.Reinforced), response.of(value)...)
				row = append(row, strengths[u].text...)
				row = append(row, strengths[u].of(unit.Strength)...)
				if timed {
					row = append(row, slopes[u].of(unit.Slope)...)
					if present {
						row = append(row, duration.of(t.Durations[place])...)
					} else {
						row = row.Cells("")
					}
				}
				rows.text = row.End()
			}
			if err := cmp.Or(rows.flushIfFull(), subject.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}

// WriteTraces streams CSV with the course of the chosen trials: a row for each unit that is on, every so many seconds.
func (s *Simulation) WriteTraces(ctx context.Context, w io.Writer, chosen func(trial int) bool, every float64) error {
	if !s.Model.Timed {
		return fmt.Errorf("model %s has no time within a trial to trace; choose a timed model", s.Model)
	}
	return s.writeCSV(ctx, w, []string{"time", "psi", "x", "cr", "response"}, func(subject *Subject, rows *rowBuffer) (err error) {
		var response numberText
		trace := &Trace{Every: every, Record: func(m *Moment) {
			for _, a := range m.Units {
				row := rows.startRow(a.Unit).Float(math.Round(m.Time*1e9) / 1e9).Float(a.Timer).Float(a.Activation)
				row = append(row, response.of(a.Response)...)
				rows.text = append(row, response.of(m.Response)...).End()
			}
			err = rows.flushIfFull()
		}}
		for err == nil && subject.Next() {
			if chosen(subject.Trial.Number) {
				rows.startTrial(subject)
				subject.Run(trace)
			} else {
				subject.Run(nil)
				err = rows.ctx.Err()
			}
			err = cmp.Or(err, subject.Err())
		}
		return err
	})
}

// numberText remembers the cell for the last number that it was given.
type numberText struct {
	value float64
	text  tidy.Row
}

func (n *numberText) of(value float64) tidy.Row {
	if n.text == nil || value != n.value {
		n.value = value
		n.text = n.text[:0].Float(value + 0) // adding 0 turns -0 into 0
	}
	return n.text
}

// rowBuffer gathers one batch's rows, and passes them on in pieces.
type rowBuffer struct {
	ctx    context.Context
	text   tidy.Row
	emit   func(*tidy.Row) error
	group  tidy.Cell
	kinds  [][2]tidy.Cell // the phase and the trial type
	units  []tidy.Row
	prefix tidy.Row
}

// pieceSize makes writes large enough to be efficient, and keeps memory flat.
const pieceSize = 1 << 16

var pieces = sync.Pool{New: func() any { return new(make(tidy.Row, 0, pieceSize+pieceSize/8)) }}

func (s *rowBuffer) startTrial(subject *Subject) {
	kind := s.kinds[subject.Trial.Index]
	s.prefix = s.prefix[:0].Cells(s.group).Int(subject.Number + 1).Cells(kind[0]).Int(subject.Trial.Number).Cells(kind[1])
}

func (s *rowBuffer) startRow(unit int) tidy.Row {
	return append(append(s.text, s.prefix...), s.units[unit]...)
}

func (s *rowBuffer) flushIfFull() error {
	if len(s.text) < pieceSize {
		return nil
	}
	piece := pieces.Get().(*tidy.Row)
	*piece, s.text = s.text, (*piece)[:0]
	return s.emit(piece)
}

// severalTimers reports whether any stimulus has more than one unit.
func (s *Simulation) severalTimers() bool {
	for group := range s.Groups {
		if slices.ContainsFunc(s.Subject(group, 0).Units(), func(u Unit) bool { return u.Timer > 0 }) {
			return true
		}
	}
	return false
}

func (s *Simulation) writeCSV(ctx context.Context, w io.Writer, columns []string, write func(*Subject, *rowBuffer) error) error {
	header := []string{"group", "subject", "phase", "trial", "trial_type", "stimulus"}
	severalTimers := s.severalTimers()
	if severalTimers {
		header = append(header, "timer")
	}
	if err := tidy.NewWriter(w, append(header, columns...)...).Flush(); err != nil {
		return err
	}
	return Run(ctx, s, func(ctx context.Context, batch Batch, emit func(*tidy.Row) error) error {
		g := &s.Groups[batch.Group]
		rows := &rowBuffer{ctx: ctx, text: (*pieces.Get().(*tidy.Row))[:0], emit: emit, group: tidy.Text(g.Name)}
		for _, kind := range s.Kinds(batch.Group) {
			rows.kinds = append(rows.kinds, [2]tidy.Cell{tidy.Text(kind.Phase.Name), tidy.Text(kind.Type.Name)})
		}
		for _, unit := range s.Subject(batch.Group, 0).Units() {
			cells := tidy.Row{}.Cells(tidy.Text(g.Stimuli[unit.Stimulus]))
			if severalTimers {
				cells = cells.Int(unit.Timer + 1)
			}
			rows.units = append(rows.units, cells)
		}
		for number := batch.First; number < batch.End; number++ {
			if err := write(s.Subject(batch.Group, number), rows); err != nil {
				return cmp.Or(emit(&rows.text), err) // the rows up to the fault
			}
		}
		return emit(&rows.text)
	}, func(piece *tidy.Row) error {
		_, err := w.Write(*piece)
		pieces.Put(piece)
		return err
	})
}
