package conditioning

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// MaxSteps is the most steps of dt in one trial.
const MaxSteps = 10_000_000

// NewRWDDM returns the Rescorla-Wagner drift-diffusion model of Luzardo, Alonso and Mondragón (2017).
func NewRWDDM(e *Experiment) (Model, error) { return newRWDDM(e, false) }

// NewSmoothRWDDM returns RWDDM for fitting. Under one seed its responses change smoothly with the parameters, as a
// timer uses the same random numbers whatever they are. Its timers closely approximate those of NewRWDDM, and a trace
// changes which numbers they draw.
func NewSmoothRWDDM(e *Experiment) (Model, error) { return newRWDDM(e, e.Parameters.Noise > 0) }

func newRWDDM(e *Experiment, smooth bool) (Model, error) {
	p := e.Parameters
	return &rwddm{p, smooth}, cmp.Or(e.CheckTimed(p.checkSteps), e.CheckCompound())
}

func (p Parameters) checkSteps(t *TrialType, durations []Duration) error {
	for i, name := range t.Stimuli() {
		d := durations[i]
		if shortest, longest := d.Range(); shortest < p.DT || longest/p.DT > MaxSteps {
			return fmt.Errorf("the duration of %s must be from 1 to %d steps of dt, which is %v s; change one of them", name, MaxSteps, p.DT)
		}
		if p.Compound == Average && len(durations) > 1 && (!t.Probe || !d.Same(durations[0]) || p.Timers.Of(name) > 1) {
			return errors.New("the rule average is defined only for probes whose stimuli have one duration and one timer each, such as #AB@60")
		}
	}
	return nil
}

// CheckTimed returns an error if no form of RWDDM can run the experiment, or if check fails for a trial type. Check
// gets the duration of each of the type's stimuli.
func (e *Experiment) CheckTimed(check func(*TrialType, []Duration) error) error {
	if err := e.Parameters.Check(); err != nil {
		return err
	}
	return e.EachType(func(phase *Phase, t *TrialType) error {
		durations, err := e.DurationsOf(phase, t)
		switch rate := e.Parameters.AlphaV * float64(len(durations)); {
		case err != nil:
			return err
		case len(t.Periods) > 2 || len(t.Periods) == 2 && (t.Periods[0].US || len(t.Periods[1].Stimuli) > 0):
			return errors.New("in a timed model the stimuli end together, so only the US can follow a >; give them different durations instead")
		case !t.Probe && rate > maxRate:
			return fmt.Errorf("alpha_v times the number of stimuli is %.4g, and above %d the model diverges; lower alpha_v", rate, maxRate)
		}
		return check(t, durations)
	})
}

type rwddm struct {
	Parameters
	smooth bool
}

func (m *rwddm) Learner(g *Group, random *rand.Rand) Learner {
	l := &rwddmLearner{rwddm: m, random: random, detailSeed: random.Uint64()}
	for i, name := range g.Stimuli {
		l.firstUnits = append(l.firstUnits, len(l.units))
		for timer := range int(m.Timers.Of(name)) {
			l.units = append(l.units, Unit{Stimulus: i, Timer: timer, Slope: m.InitialSlope})
			l.traits = append(l.traits, traits{m.Attention, cmp.Or(m.InitialSigma, m.Sigma)})
		}
	}
	l.firstUnits = append(l.firstUnits, len(l.units))
	return l
}

type rwddmLearner struct {
	*rwddm
	units      []Unit
	traits     []traits // for each unit
	firstUnits []int    // for each stimulus, and one past the last
	random     *rand.Rand
	detailSeed uint64
	running    []running
}

type traits struct{ attention, sigma float64 }

// running is a unit whose stimulus is in the trial.
type running struct {
	Unit
	traits
	Activity
	onset  instant   // after the trial's start
	path   []float64 // its timer at the traced moments since then
	chosen bool      // among its stimulus's timers
}

func (l *rwddmLearner) Units() []Unit { return l.units }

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
func (p *Parameters) WholeSteps(d Duration) bool {
	return !d.Uniform && !slices.ContainsFunc(d.Seconds, func(seconds float64) bool { return p.instant(seconds).part > 0 })
}

func (l *rwddmLearner) Present(t *Trial, trace *Trace) float64 {
	if len(t.Stimuli) == 0 {
		return 0
	}
	longest := slices.Max(t.Durations)
	end := l.instant(longest)
	on := l.running[:0]
	for i, stimulus := range t.Stimuli {
		for u := l.firstUnits[stimulus]; u < l.firstUnits[stimulus+1]; u++ {
			on = append(on, running{Unit: l.units[u], traits: l.traits[u], Activity: Activity{Unit: u}, onset: l.instant(longest - t.Durations[i])})
		}
	}
	l.running = on
	timed := on
	if l.Compound == Average && len(t.Stimuli) > 1 {
		timed = average(on)
	}

	var detail *rand.Rand
	every := 0
	if trace != nil {
		detail = rand.New(rand.NewPCG(l.detailSeed, uint64(t.Number)))
		every = max(int(math.Round(min(trace.Every/l.DT, float64(end.steps)))), 1)
	}
	for i := range timed {
		l.time(&timed[i], end, every, detail)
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
func (l *rwddmLearner) time(r *running, end instant, every int, detail *rand.Rand) {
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
			reach(next, w.glide(psi, next-now, l.random))
		}
	case every > 0:
		w.run(psi, end.steps-now, l.random, detail, func(value float64) { reach(now+1, value) })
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
		strength, slope, sigma = strength+r.Strength/n, slope+r.Slope/n, sigma+r.sigma/n
	}
	for i := range on {
		on[i].Strength, on[i].Slope, on[i].sigma = strength/n, slope, sigma
	}
	return on[:1]
}

// replay reports the recorded moments.
func (l *rwddmLearner) replay(all []running, length, every int, record func(*Moment)) {
	var moment Moment
	var on []running
	for step := every; step <= length; step += every {
		on = on[:0]
		for _, r := range all {
			if step > r.onset.steps {
				r.Activity.Timer = r.path[step/every-r.onset.steps/every-1]
				on = append(on, r)
			}
		}
		moment = Moment{float64(step) * l.DT, l.respond(on), moment.Units[:0]}
		for _, r := range on {
			moment.Units = append(moment.Units, r.Activity)
		}
		record(&moment)
	}
}

func (r *running) distance() float64 { return math.Abs(r.Activity.Timer - 1) }

// respond works out each unit's activity from its timer, and returns the subject's response.
func (l *rwddmLearner) respond(on []running) (total float64) {
	var best *running
	for i := range on {
		r := &on[i]
		z := r.distance() / r.sigma
		r.Activation, r.Response, r.chosen = math.Exp(-z*z/2), 0, false
		if r.Unit.Timer == 0 || r.distance() < best.distance() {
			if r.Unit.Timer > 0 {
				best.chosen = false
			}
			best, r.chosen = r, true
		}
	}
	leader := l.leader(on)
	for i := range on {
		if r := &on[i]; r.chosen && (leader == nil || leader == r) {
			r.Response = r.Strength * r.Activation
			total += r.Response
		}
	}
	return total
}

// leader returns the one unit that responds, or nil under a rule by which all do.
func (l *rwddmLearner) leader(on []running) (leader *running) {
	if l.Compound != Nearest && l.Compound != Fastest {
		return nil
	}
	for i := range on {
		r := &on[i]
		if r.chosen && (leader == nil || l.Compound == Nearest && r.distance() < leader.distance() || l.Compound == Fastest && r.Slope > leader.Slope) {
			leader = r
		}
	}
	return leader
}

// learn updates the chosen units at the end of a trial, each from the values before any update.
func (l *rwddmLearner) learn(on []running, reinforced bool) {
	var expected, reward float64
	for i := range on {
		if r := &on[i]; r.chosen {
			expected += r.Strength * r.Activation
		}
	}
	if reinforced {
		reward = l.Reward
	}
	leader := l.leader(on)
	for i := range on {
		r := &on[i]
		if !r.chosen {
			continue
		}
		unit, traits, psi := &l.units[r.Activity.Unit], &l.traits[r.Activity.Unit], r.Activity.Timer
		if l.Compound != Nearest || r == leader {
			surprise := reward*r.Slope/psi - expected
			unit.Strength += r.attention * l.AlphaV * surprise * r.Activation
			traits.attention = min(r.attention+l.AttentionRate*(math.Abs(surprise)-r.attention), 1)
		}
		unit.Slope += l.AlphaT * r.Slope * (1 - psi) / psi
		traits.sigma += l.SigmaRate * (l.Sigma - r.sigma)
	}
}
