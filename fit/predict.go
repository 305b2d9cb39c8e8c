package fit

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/parallel"
	_ "example.com/ashinami/learn" // registers the models
)

// predict returns the expected response in each cell. It simulates about so many subjects, and at least one for each
// history, with the same random numbers on every call.
func (l *layout) predict(ctx context.Context, e *conditioning.Experiment, simulated int) ([]float64, error) {
	newModel := e.Model.New
	if e.Model.NewSmooth != nil {
		newModel = e.Model.NewSmooth
	}
	model, err := newModel(e)
	if err != nil {
		return nil, err
	}
	s, err := conditioning.NewSimulation(e, model)
	if err != nil {
		return nil, err
	}
	var dt float64
	if e.Model.Timed {
		dt = e.Model.Step(e)
	}
	type member struct{ history, number int }
	var members []member
	subjects := l.subjects()
	for i, h := range l.histories {
		for range max(simulated*h.weight/subjects, 1) {
			members = append(members, member{i, conditioning.MaxSubjects + len(members)}) // apart from any that learn simulates
		}
	}
	// The number of parts does not depend on the cores, so nor do the sums. Each has its own copy of the cells, so there
	// are few, and a part has enough members to be worth that.
	const mostParts, membersInPart = 16, 128
	parts := make([]*prediction, min(len(members)/membersInPart+1, mostParts))
	err = parallel.Each(ctx, len(parts), nil, func(part int) error {
		p := &prediction{layout: l, dt: dt, simulated: simulated > 0, sums: make([]float64, len(l.cells)), counts: make([]float64, len(l.cells))}
		for i := part; i < len(members) && ctx.Err() == nil; i += len(parts) {
			p.add(s, l.histories[members[i].history], members[i].number)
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
	simulated        bool // predictions are means over many subjects
	sums, counts     []float64
	times, responses []float64 // of the trial under way
	drawn            []step    // of the subject under way
}

// add takes a simulated subject through a history.
func (p *prediction) add(s *conditioning.Simulation, h *history, number int) {
	steps := h.steps
	if len(h.pools) > 0 {
		p.drawn = append(p.drawn[:0], steps...)
		steps = p.drawn
		random := rand.New(rand.NewPCG(s.Seed, uint64(number)))
		for i := range h.pools {
			h.pools[i].draw(steps, random)
		}
	}
	subject := s.Subject(h.group, number)
	kinds := s.Kinds(h.group)
	rows := h.trials
	trial := &subject.Trial
	for _, known := range steps {
		subject.Next()
		if kind := kinds[known.kind]; kind != trial.Kind {
			subject.Impose(kind)
		}
		if known.reinforced != Unknown {
			trial.Reinforced = known.reinforced == 1
		}
		if trial.Number < rows[0].number {
			subject.Run(nil)
			continue
		}
		t := rows[0]
		rows = rows[1:]
		if t.durations != nil {
			imposeDurations(trial, s.Groups[h.group].Stimuli, t.durations)
		}
		if p.timed && t.end > t.first {
			p.trace(subject, t)
		} else if response := subject.Run(nil); t.end > t.first {
			p.sums[t.first] += response
			p.counts[t.first]++
		}
	}
}

// imposeDurations replaces those that were drawn by those that were observed, which are as in Data.Durations.
func imposeDurations(trial *conditioning.Trial, names []string, observed map[string]float64) {
	if len(trial.Stimuli) == 0 {
		return
	}
	longest := slices.Max(trial.Durations)
	for i, stimulus := range trial.Stimuli {
		if seconds, own := observed[names[stimulus]]; own {
			trial.Durations[i] = seconds
		} else if seconds, shared := observed[""]; shared && trial.Durations[i] == longest {
			trial.Durations[i] = seconds
		}
	}
}

// trace follows a trial at the observed times. If those are irregular and many subjects are simulated, it interpolates
// between a hundred.
func (p *prediction) trace(subject *conditioning.Subject, t observedTrial) {
	stride, cells := 0, p.cells[t.first:t.end]
	for _, c := range cells {
		steps := int(c.time/p.dt + 0.5)
		if math.Abs(c.time/p.dt-float64(steps)) > 1e-6 {
			steps = 1 // it is between two steps, so both are needed
		}
		for steps != 0 {
			stride, steps = steps, stride%steps
		}
	}
	p.times, p.responses = p.times[:0], p.responses[:0]
	every := float64(stride) * p.dt
	if p.simulated {
		every = max(every, cells[len(cells)-1].time/100)
	}
	last := subject.Run(&conditioning.Trace{Every: every, Record: func(m *conditioning.Moment) {
		p.times = append(p.times, m.Time)
		p.responses = append(p.responses, m.Response)
	}})
	length := 0.0
	for _, seconds := range subject.Trial.Durations {
		length = max(length, seconds)
	}
	times := append(p.times, length*(1+1e-9))
	responses := append(p.responses, last)
	next := 0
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
