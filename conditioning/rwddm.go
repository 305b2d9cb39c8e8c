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
	return &rwddm{p, smooth}, e.CheckTimed(func(t *TrialType, durations []Duration) error {
		for i, name := range t.Stimuli() {
			d := durations[i]
			if shortest, longest := d.Range(); shortest < p.DT || longest/p.DT > MaxSteps {
				return fmt.Errorf("the duration of %s must be from 1 to %d steps of dt, which is %v s; change one of them", name, MaxSteps, p.DT)
			}
			together := d.sharesDraw(durations[0]) || len(d.Seconds) == 1 && slices.Equal(d.Seconds, durations[0].Seconds)
			if p.Compound == Average && len(durations) > 1 && (!t.Probe || !together || p.Timers.Of(name) > 1) {
				return errors.New("the rule average is defined only for probes whose stimuli have one duration and one timer each, such as #AB@60")
			}
		}
		return nil
	})
}

// CheckTimed returns an error if no form of RWDDM can run the experiment, or if check fails for a trial type. Check
// gets the duration of each of the type's stimuli.
func (e *Experiment) CheckTimed(check func(*TrialType, []Duration) error) error {
	if err := e.Parameters.Check(); err != nil {
		return err
	}
	return e.EachType(func(phase *Phase, t *TrialType) error {
		durations, err := e.durationsOf(phase, t)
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
	onset  int       // steps after the trial's start
	path   []float64 // its timer at the traced moments since then
	chosen bool      // among its stimulus's timers
}

func (l *rwddmLearner) Units() []Unit { return l.units }

func (l *rwddmLearner) steps(seconds float64) int { return max(int(math.Round(seconds/l.DT)), 1) }

func (l *rwddmLearner) Present(t *Trial, trace *Trace) float64 {
	if len(t.Stimuli) == 0 {
		return 0
	}
	length := l.steps(slices.Max(t.Durations))
	on := l.running[:0]
	for i, stimulus := range t.Stimuli {
		for u := l.firstUnits[stimulus]; u < l.firstUnits[stimulus+1]; u++ {
			on = append(on, running{Unit: l.units[u], traits: l.traits[u], Activity: Activity{Unit: u}, onset: length - l.steps(t.Durations[i])})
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
		detail, every = rand.New(rand.NewPCG(l.detailSeed, uint64(t.Number))), l.steps(min(trace.Every, float64(length)*l.DT))
	}
	for i := range timed {
		l.time(&timed[i], length, every, detail)
	}
	for i := len(timed); i < len(on); i++ {
		on[i].path, on[i].Activity.Timer = on[0].path, on[0].Activity.Timer
	}
	if trace != nil {
		l.replay(on, length, every, trace.Record)
	}
	response := l.respond(on)
	if !t.Probe {
		l.learn(on, t.Reinforced)
	}
	return response
}

// time runs a unit's timer to the trial's end and, unless every is 0, records it every so many steps.
func (l *rwddmLearner) time(r *running, length, every int, detail *rand.Rand) {
	drift := r.Slope * l.DT
	w := walk{drift, l.Noise * l.Noise * drift}
	if l.smooth {
		for now, stride := r.onset, cmp.Or(every, length+1); now < length; {
			next := min(now/stride*stride+stride, length)
			if r.Activity.Timer, now = w.glide(r.Activity.Timer, next-now, l.random), next; now%stride == 0 {
				r.path = append(r.path, r.Activity.Timer)
			}
		}
		return
	}
	var visit func(float64)
	if every > 0 {
		wait := every - r.onset%every
		visit = func(psi float64) {
			if wait--; wait == 0 {
				r.path, wait = append(r.path, psi), every
			}
		}
	}
	r.Activity.Timer = w.run(length-r.onset, l.random, detail, visit)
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
			if step > r.onset {
				r.Activity.Timer = r.path[step/every-r.onset/every-1]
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
