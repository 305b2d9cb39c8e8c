package rwddm

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/ashinami/conditioning"
)

func (m *model) Learner(g *conditioning.Group, random *rand.Rand) conditioning.Learner {
	l := &learner{model: m, random: random, bridgeSeed: random.Uint64()}
	for i, name := range g.Stimuli {
		l.firstUnits = append(l.firstUnits, len(l.units))
		for timer := range int(m.Timers.Of(name)) {
			l.units = append(l.units, conditioning.Unit{Stimulus: i, Timer: timer, Slope: m.InitialSlope})
			l.traits = append(l.traits, traits{m.Attention, cmp.Or(m.InitialSigma, m.Sigma)})
		}
	}
	l.firstUnits = append(l.firstUnits, len(l.units))
	return l
}

type learner struct {
	*model
	units      []conditioning.Unit
	traits     []traits // for each unit
	firstUnits []int    // for each stimulus, and one past the last
	random     *rand.Rand
	bridgeSeed uint64
	running    []running
}

type traits struct{ attention, sigma float64 }

// running is a unit whose stimulus is in the trial.
type running struct {
	conditioning.Unit
	traits
	conditioning.Activity
	onset  instant   // after the trial's start
	path   []float64 // its timer at the traced moments since then
	chosen bool      // among its stimulus's timers
}

func (l *learner) Units() []conditioning.Unit { return l.units }

// instant is a time in steps of dt: so many whole ones, and a part of the next.
type instant struct {
	steps int
	part  float64
}

func (p *Parameters) instant(seconds float64) instant {
	steps := seconds / p.DT
	if whole := math.Round(steps); math.Abs(steps-whole) < 1e-6 { // far above the rounding of MaxSteps steps
		return instant{steps: int(whole)}
	}
	whole, part := math.Modf(steps)
	return instant{int(whole), part}
}

// WholeSteps reports whether a duration is always a whole number of steps of dt.
func (p *Parameters) WholeSteps(d conditioning.Duration) bool {
	return !d.Uniform && !slices.ContainsFunc(d.Seconds, func(seconds float64) bool { return p.instant(seconds).part > 0 })
}

func (l *learner) Present(t *conditioning.Trial, trace *conditioning.Trace) float64 {
	if len(t.Stimuli) == 0 {
		return 0
	}
	longest := slices.Max(t.Durations)
	end := l.instant(longest)
	on := l.running[:0]
	for i, stimulus := range t.Stimuli {
		for u := l.firstUnits[stimulus]; u < l.firstUnits[stimulus+1]; u++ {
			on = append(on, running{Unit: l.units[u], traits: l.traits[u], Activity: conditioning.Activity{Unit: u}, onset: l.instant(longest - t.Durations[i])})
		}
	}
	l.running = on
	timed := on
	if l.Compound == Average && len(t.Stimuli) > 1 {
		timed = average(on)
	}

	var bridge *rand.Rand
	every := 0
	if trace != nil {
		bridge = rand.New(rand.NewPCG(l.bridgeSeed, uint64(t.Number)))
		every = max(int(math.Round(min(trace.Every/l.DT, float64(end.steps)))), 1)
	}
	for i := range timed {
		l.time(&timed[i], end, every, bridge)
	}
	for i := len(timed); i < len(on); i++ {
		on[i].path, on[i].Activity.Timer = on[0].path, on[0].Activity.Timer
	}
	if trace != nil {
		l.replay(on, end.steps, every, trace.Record)
	}
	response := l.respond(on)
	if !t.Probe {
		l.learn(on, t.Reinforced)
	}
	return response
}

// time runs a unit's timer to the trial's end and, unless every is 0, records it every so many steps. A stimulus that
// starts or ends within a step gets that part of it, so that its duration is exact.
func (l *learner) time(r *running, end instant, every int, bridge *rand.Rand) {
	drift := r.Slope * l.DT
	w := walk{drift, l.Noise * l.Noise * drift}
	psi, now := 0.0, r.onset.steps
	reach := func(step int, value float64) {
		now, psi = step, value
		if every > 0 && now%every == 0 {
			r.path = append(r.path, psi)
		}
	}
	if r.onset.part > 0 {
		reach(now+1, w.part(psi, 1-r.onset.part, l.random))
	}
	switch {
	case l.smooth:
		stride := cmp.Or(every, end.steps+1)
		for now < end.steps {
			next := min(now/stride*stride+stride, end.steps)
			reach(next, w.reflect(psi, next-now, l.random))
		}
	case every > 0:
		w.run(psi, end.steps-now, l.random, bridge, func(value float64) { reach(now+1, value) })
	default:
		psi = w.run(psi, end.steps-now, l.random, nil, nil)
	}
	if end.part > 0 {
		psi = w.part(psi, end.part, l.random)
	}
	r.Activity.Timer = psi
}

// average gives every unit the mean slope and width, and an equal part of the mean strength. One timer serves all.
func average(on []running) []running {
	var strength, slope, sigma float64
	n := float64(len(on))
	for _, r := range on {
		strength += r.Strength / n
		slope += r.Slope / n
		sigma += r.sigma / n
	}
	for i := range on {
		on[i].Strength = strength / n
		on[i].Slope = slope
		on[i].sigma = sigma
	}
	return on[:1]
}

// replay reports the recorded moments.
func (l *learner) replay(all []running, length, every int, record func(*conditioning.Moment)) {
	var moment conditioning.Moment
	var on []running
	for step := every; step <= length; step += every {
		on = on[:0]
		for _, r := range all {
			if step > r.onset.steps {
				r.Activity.Timer = r.path[step/every-r.onset.steps/every-1]
				on = append(on, r)
			}
		}
		moment = conditioning.Moment{Time: float64(step) * l.DT, Response: l.respond(on), Units: moment.Units[:0]}
		for _, r := range on {
			moment.Units = append(moment.Units, r.Activity)
		}
		record(&moment)
	}
}

func (r *running) distance() float64 { return math.Abs(r.Activity.Timer - 1) }

// respond works out each unit's activity from its timer, and returns the subject's response.
func (l *learner) respond(on []running) (total float64) {
	var best *running
	for i := range on {
		r := &on[i]
		z := r.distance() / r.sigma
		r.Activation = math.Exp(-z * z / 2)
		r.Response = 0
		r.chosen = false
		if r.Unit.Timer == 0 || r.distance() < best.distance() {
			if r.Unit.Timer > 0 {
				best.chosen = false
			}
			best, r.chosen = r, true
		}
	}
	dominant := l.dominant(on)
	for i := range on {
		if r := &on[i]; r.chosen && (dominant == nil || dominant == r) {
			r.Response = r.Strength * r.Activation
			total += r.Response
		}
	}
	return total
}

// dominant returns the one unit that responds, or nil under a rule by which all do.
func (l *learner) dominant(on []running) (dominant *running) {
	if l.Compound != Nearest && l.Compound != Fastest {
		return nil
	}
	for i := range on {
		r := &on[i]
		if r.chosen && (dominant == nil || l.Compound == Nearest && r.distance() < dominant.distance() || l.Compound == Fastest && r.Slope > dominant.Slope) {
			dominant = r
		}
	}
	return dominant
}

// learn updates the chosen units at the end of a trial, each from the values before any update.
func (l *learner) learn(on []running, reinforced bool) {
	var expected, reward float64
	for i := range on {
		if r := &on[i]; r.chosen {
			expected += r.Strength * r.Activation
		}
	}
	if reinforced {
		reward = l.Reward
	}
	dominant := l.dominant(on)
	for i := range on {
		r := &on[i]
		if !r.chosen {
			continue
		}
		unit := &l.units[r.Activity.Unit]
		traits := &l.traits[r.Activity.Unit]
		psi := r.Activity.Timer
		if l.Compound != Nearest || r == dominant {
			predictionError := reward*r.Slope/psi - expected
			unit.Strength += r.attention * l.AlphaV * predictionError * r.Activation
			traits.attention = min(r.attention+l.AttentionRate*(math.Abs(predictionError)-r.attention), 1)
		}
		unit.Slope += l.AlphaT * r.Slope * (1 - psi) / psi
		traits.sigma += l.SigmaRate * (l.Sigma - r.sigma)
	}
}
