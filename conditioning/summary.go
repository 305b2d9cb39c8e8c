package conditioning

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// Spread is the mean and variation of some values.
type Spread struct {
	Count   int
	Mean    float64
	squares float64 // of the differences from the mean
}

// Add includes a value.
func (s *Spread) Add(value float64) { s.merge(Spread{Count: 1, Mean: value}) }

func (s *Spread) merge(other Spread) {
	if other.Count == 0 {
		return
	}
	difference := other.Mean - s.Mean
	share := float64(other.Count) / float64(s.Count+other.Count)
	s.squares += other.squares + difference*difference*float64(s.Count)*share
	s.Mean += difference * share
	s.Count += other.Count
}

// Deviation is the sample's standard deviation, or 0 for a single value.
func (s Spread) Deviation() float64 { return math.Sqrt(s.squares / float64(max(s.Count-1, 1))) }

// Summary is a group's results over its subjects. Its size does not depend on the numbers of trials or subjects.
type Summary struct {
	Units []Unit // as they start
	// Trials lists those after which the units were read: evenly spaced ones, and the last of each phase.
	Trials []int
	// Strengths and Intervals are by unit, and then by place in Trials. An interval is one over the slope.
	// Which of a stimulus's timers takes which interval is chance, so they are read from shortest to longest.
	Strengths, Intervals [][]Spread
	Probes               []Probe
}

// Probe is the response to one type of probe trial.
type Probe struct {
	*Kind
	// Response is at the trial's end.
	Response Spread
	// Times and Curve give the response within the trial, in a timed model.
	Times []float64
	Curve []Spread
}

// Peak returns the time and height of the mean response where it is furthest from 0: for an inhibitor, its trough.
func (p Probe) Peak() (time, response float64) {
	for i, at := range p.Curve {
		if i == 0 || math.Abs(at.Mean) > math.Abs(response) {
			time, response = p.Times[i], at.Mean
		}
	}
	return time, response
}

// After returns the place in Trials of the first reading that was taken no earlier than a trial.
func (s *Summary) After(trial int) int {
	place, _ := slices.BinarySearch(s.Trials, trial)
	return place
}

// UnitNames calls each unit by its stimulus, with the timer's number where a stimulus has several.
func (s *Summary) UnitNames(g *Group) []string {
	names := make([]string, len(s.Units))
	for u, unit := range s.Units {
		names[u] = g.Stimuli[unit.Stimulus]
		if unit.Timer > 0 || u+1 < len(s.Units) && s.Units[u+1].Timer > 0 {
			names[u] += fmt.Sprint(" timer ", unit.Timer+1)
		}
	}
	return names
}

// curvePoints is about the number of moments in a probe's curve.
const curvePoints = 300

// Summarize runs every subject, and returns a summary for each group with about the given number of readings. If a
// subject leaves its model's range, the error is a *Saturation.
func (s *Simulation) Summarize(ctx context.Context, readings int) ([]*Summary, error) {
	summaries := make([]*Summary, len(s.Groups))
	type part struct {
		group int
		*Summary
	}
	return summaries, Run(ctx, s, func(ctx context.Context, batch Batch, emit func(part) error) error {
		summary := s.newSummary(batch.Group, max(readings, 1))
		for number := batch.First; number < batch.End; number++ {
			if err := summary.add(ctx, s.Subject(batch.Group, number), s.Model.Timed); err != nil {
				return err
			}
		}
		return emit(part{batch.Group, summary})
	}, func(p part) error {
		if summaries[p.group] == nil {
			summaries[p.group] = p.Summary
		} else {
			summaries[p.group].merge(p.Summary)
		}
		return nil
	})
}

func (s *Simulation) newSummary(group, readings int) *Summary {
	summary := &Summary{Units: s.Subject(group, 0).Units()}
	total, end := s.plans[group].trials, 0
	readings = min(readings, total)
	for i := range readings {
		summary.Trials = append(summary.Trials, (i+1)*total/readings)
	}
	for _, phase := range s.Groups[group].Phases {
		end += phase.Trials()
		summary.Trials = append(summary.Trials, end)
	}
	slices.Sort(summary.Trials)
	summary.Trials = slices.Compact(summary.Trials)
	for range summary.Units {
		summary.Strengths = append(summary.Strengths, make([]Spread, len(summary.Trials)))
		if s.Model.Timed {
			summary.Intervals = append(summary.Intervals, make([]Spread, len(summary.Trials)))
		}
	}
	for _, kind := range s.Kinds(group) {
		if kind.Probe {
			summary.Probes = append(summary.Probes, Probe{Kind: kind})
		}
	}
	return summary
}

func (s *Summary) add(ctx context.Context, subject *Subject, timed bool) error {
	var units []Unit
	for place, trial := range s.Trials {
		for subject.Trial.Number < trial && subject.Next() {
			// An untimed trial takes nanoseconds, less than a look at the context.
			if (timed || subject.Trial.Number%4096 == 0) && ctx.Err() != nil {
				return ctx.Err()
			}
			if subject.Trial.Probe {
				i, _ := slices.BinarySearchFunc(s.Probes, subject.Trial.Index, func(p Probe, index int) int { return p.Index - index })
				s.Probes[i].add(subject)
			} else {
				subject.Run(nil)
			}
		}
		if err := subject.Err(); err != nil {
			return err
		}
		units = append(units[:0], subject.Units()...)
		slices.SortFunc(units, func(a, b Unit) int { return cmp.Or(a.Stimulus-b.Stimulus, cmp.Compare(b.Slope, a.Slope)) })
		for u, unit := range units {
			s.Strengths[u][place].Add(unit.Strength)
			if timed {
				s.Intervals[u][place].Add(1 / unit.Slope)
			}
		}
	}
	return nil
}

func (p *Probe) add(subject *Subject) {
	if p.durations == nil {
		p.Response.Add(subject.Run(nil))
		return
	}
	moment := 0
	p.Response.Add(subject.Run(&Trace{Every: p.Longest() / curvePoints, Record: func(m *Moment) {
		if moment == len(p.Curve) {
			p.Times = append(p.Times, m.Time)
			p.Curve = append(p.Curve, Spread{})
		}
		p.Curve[moment].Add(m.Response)
		moment++
	}}))
}

// Longest is the most seconds that a trial of this kind lasts, in a timed model.
func (k *Kind) Longest() (seconds float64) {
	for _, d := range k.durations {
		seconds = max(seconds, slices.Max(d.Seconds))
	}
	return seconds
}

func (s *Summary) merge(other *Summary) {
	for u := range s.Strengths {
		mergeEach(s.Strengths[u], other.Strengths[u])
	}
	for u := range s.Intervals {
		mergeEach(s.Intervals[u], other.Intervals[u])
	}
	for i, probe := range other.Probes {
		p := &s.Probes[i]
		if more := len(probe.Curve) - len(p.Curve); more > 0 {
			p.Times = probe.Times
			p.Curve = append(p.Curve, make([]Spread, more)...)
		}
		p.Response.merge(probe.Response)
		mergeEach(p.Curve, probe.Curve)
	}
}

func mergeEach(into, from []Spread) {
	for i, spread := range from {
		into[i].merge(spread)
	}
}
