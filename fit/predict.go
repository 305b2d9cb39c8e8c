package fit

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/parallel"
)

// predict returns the expected response in each cell. It simulates about so many subjects, and at least one for each
// history, with the same random numbers on every call.
func (l *layout) predict(ctx context.Context, e *conditioning.Experiment, simulated int) ([]float64, error) {
	newModel := conditioning.NewRescorlaWagner
	if e.Model.Timed() {
		newModel = conditioning.NewSmoothRWDDM
	}
	model, err := newModel(e)
	if err != nil {
		return nil, err
	}
	s, err := conditioning.NewSimulation(e, model)
	if err != nil {
		return nil, err
	}
	type member struct{ history, number int }
	var members []member
	subjects := l.subjects()
	for i, h := range l.histories {
		for range max(simulated*h.weight/subjects, 1) {
			members = append(members, member{i, conditioning.MaxSubjects + len(members)}) // apart from any that learn simulates
		}
	}
	parts := make([]*prediction, min(len(members)/128+1, 16)) // their number does not depend on the cores, so nor do the sums
	err = parallel.Each(ctx, len(parts), nil, func(part int) error {
		p := &prediction{layout: l, dt: e.Parameters.DT, sums: make([]float64, len(l.cells)), counts: make([]float64, len(l.cells))}
		for i := part; i < len(members) && ctx.Err() == nil; i += len(parts) {
			h := &l.histories[members[i].history]
			p.add(s.Subject(h.group, members[i].number), s.Kinds(h.group), h.trials)
		}
		parts[part] = p
		return nil
	})
	if err != nil {
		return nil, err
	}
	total := parts[0]
	for _, p := range parts[1:] {
		floats.Add(total.sums, p.sums)
		floats.Add(total.counts, p.counts)
	}
	floats.Div(total.sums, total.counts)
	return total.sums, nil
}

// prediction sums responses over simulated subjects.
type prediction struct {
	*layout
	dt               float64
	sums, counts     []float64
	times, responses []float64 // of the trial under way
}

func (p *prediction) add(subject *conditioning.Subject, kinds []*conditioning.Kind, trials []observedTrial) {
	for _, t := range trials {
		for subject.Next() && subject.Trial.Number < t.number {
			subject.Run(nil)
		}
		if t.kind != Unknown {
			subject.Impose(kinds[t.kind])
		}
		if t.reinforced != Unknown {
			subject.Trial.Reinforced = t.reinforced == 1
		}
		if p.timed && t.end > t.first {
			p.trace(subject, t)
		} else if response := subject.Run(nil); t.end > t.first {
			p.sums[t.first] += response
			p.counts[t.first]++
		}
	}
}

// trace follows a trial at the observed times if they are regular, and otherwise interpolates between a hundred.
func (p *prediction) trace(subject *conditioning.Subject, t observedTrial) {
	stride, cells := 0, p.cells[t.first:t.end]
	for _, c := range cells {
		for steps := int(c.time/p.dt + 0.5); steps != 0; {
			stride, steps = steps, stride%steps
		}
	}
	p.times, p.responses = p.times[:0], p.responses[:0]
	last := subject.Run(&conditioning.Trace{Every: max(float64(stride)*p.dt, cells[len(cells)-1].time/100), Record: func(m *conditioning.Moment) {
		p.times, p.responses = append(p.times, m.Time), append(p.responses, m.Response)
	}})
	length := 0.0
	for _, seconds := range subject.Trial.Durations {
		length = max(length, seconds)
	}
	times, responses, next := append(p.times, length+p.dt/2), append(p.responses, last), 0
	for i, c := range cells {
		for next < len(times) && times[next] < c.time {
			next++
		}
		response, weight := last, 1.0
		switch {
		case next == len(times): // this subject's trial was drawn shorter, so it counts only if every one was
			weight = 1e-9
		case next == 0:
			response = responses[0] * c.time / times[0]
		default:
			response = responses[next] + (responses[next-1]-responses[next])*(times[next]-c.time)/(times[next]-times[next-1])
		}
		p.sums[t.first+i] += weight * response
		p.counts[t.first+i] += weight
	}
}
