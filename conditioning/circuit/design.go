// Package circuit has bit-exact models of RWDDM in hardware: the ergodic cellular automaton, and forward Euler.
//
// The two differ in their timers and in how they learn a slope. They share their pins, their tick, and one serial
// multiplier that forms the response and the change in strength.
package circuit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/rwddm"
)

// Limits on what a circuit can learn.
const (
	MaxStimuli = 12
	MaxNoise   = 0.5
	MaxSpan    = 1000        // the longest duration over the shortest
	MaxTicks   = 100_000_000 // in one trial
)

// ResponseBits is the width of the cr pins.
const ResponseBits = 16

// Design holds the constants of a circuit. They come from an experiment's parameters, its stimuli and the range of
// its durations, and not from its trials.
type Design struct {
	Name      string
	Model     *conditioning.Definition
	Stimuli   []string // in the order of the cs pins
	Noisy     bool
	Generator Generator

	Tick              float64 // seconds
	Shortest, Longest float64 // the durations that the scales suit
	Weakest           float64 // the strength that the longest of them earns
	StrengthUnit      float64 // the strength of one step of V
	ResponseUnit      float64 // the response of one step of the cr pins

	TimerBits, StrengthBits int
	// Activations holds x for each value of X, as a fraction of TimerBits bits, times the gain.
	Activations []int64
	// The gain's square is alpha_v times 2^RateShift. A change in strength has the activation as a factor twice, once
	// within the response, so the gain and a shift do the work of a multiplication by alpha_v.
	RateShift int
	gain      float64
	timers    []float64 // Psi for each value of X

	// One of these is set.
	Automaton *Automaton
	Euler     *Euler
}

// New designs the circuit for an experiment whose model is eca or euler.
func New(e *conditioning.Experiment) (*Design, error) {
	p := parametersOf(e)
	if e.Model != ECAModel && e.Model != EulerModel {
		return nil, fmt.Errorf("model %s is not a circuit; choose eca or euler", e.Model)
	}
	d := &Design{Name: e.Name, Model: e.Model, Stimuli: e.Stimuli(), Noisy: p.Noise > 0, TimerBits: cmp.Or(p.TimerBits, 8)}
	if err := d.measure(e); err != nil {
		return nil, err
	}
	if err := d.checkRange(p); err != nil {
		return nil, fmt.Errorf("model %s: %w", e.Model, err)
	}

	// Both models take the automaton's tick, and scale strength by Euler's largest slope, so that their pins agree.
	automaton, err := d.newAutomaton(p)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", e.Model, err)
	}
	euler := d.newEuler(p)
	top := 1 - math.Exp2(-float64(d.TimerBits))
	d.RateShift = int(math.Floor(math.Log2(top * top / p.AlphaV)))
	d.gain = math.Sqrt(math.Ldexp(p.AlphaV, d.RateShift))
	fullStrength := d.gain * p.Reward * math.Ldexp(euler.slopeUnit, WordBits-1+rewardShift)
	d.Weakest = p.Reward / d.Longest
	d.ResponseUnit = math.Ldexp(fullStrength/d.gain, 1-ResponseBits)

	if e.Model == ECAModel {
		d.Generator = shortGenerator
		// By default, a trial can change the weakest strength by so many steps, so rounding is 0.5% of the change.
		const steps = 200
		needed := 1 + int(math.Ceil(math.Log2(steps*fullStrength/(d.Weakest*p.AlphaV))))
		d.Automaton = automaton
		d.StrengthBits = cmp.Or(p.StrengthBits, min(needed, WordBits))
		d.timers = automaton.timers(d, p)
	} else {
		d.Generator = longGenerator
		d.Euler = euler
		d.StrengthBits = WordBits
		d.timers = euler.timers(d)
	}
	d.StrengthUnit = math.Ldexp(fullStrength, 1-d.StrengthBits)
	for _, psi := range d.timers {
		x := math.Exp(-(psi - 1) * (psi - 1) / (2 * p.Sigma * p.Sigma))
		d.Activations = append(d.Activations, round(math.Ldexp(x*d.gain, d.TimerBits)))
	}
	if d.Automaton != nil {
		automaton.tabulate(d, p)
	}
	return d, rwddm.CheckTrials(e, d.checkTicks)
}

// measure finds the range of the durations that are learned or, if there are only probes, of theirs.
func (d *Design) measure(e *conditioning.Experiment) error {
	var learned, probed []float64
	err := rwddm.CheckTrials(e, func(t *conditioning.TrialType, durations []conditioning.Duration) error {
		for _, duration := range durations {
			if t.Probe {
				probed = append(probed, duration.Seconds...)
			} else {
				learned = append(learned, duration.Seconds...)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(learned) == 0 {
		learned = probed
	}
	d.Shortest = slices.Min(learned)
	d.Longest = slices.Max(learned)
	return nil
}

func (d *Design) checkRange(p parameters) error {
	switch {
	case len(d.Stimuli) > MaxStimuli:
		return fmt.Errorf("the experiment has %d stimuli, and a circuit has at most %d; split it", len(d.Stimuli), MaxStimuli)
	case p.Compound > rwddm.Sum || slices.ContainsFunc(d.Stimuli, func(name string) bool { return p.Timers.Of(name) > 1 }):
		return errors.New("a circuit has one timer for each stimulus and sums compounds; remove timers and compound, or use model rwddm")
	case p.Attention != 1 || p.AttentionRate != 0 || p.InitialSigma != 0 && p.InitialSigma != p.Sigma:
		return errors.New("a circuit has fixed attention and width; remove attention, attention_rate and initial_sigma, or use model rwddm")
	case d.Longest > MaxSpan*d.Shortest:
		return fmt.Errorf("the durations run from %v to %v s, and a circuit spans a factor of at most %d; narrow them", d.Shortest, d.Longest, MaxSpan)
	case p.Noise > MaxNoise:
		return fmt.Errorf("noise is %v, and a circuit's is at most %v; lower it", p.Noise, MaxNoise)
	case p.AlphaV < 0.001 || p.AlphaV > 0.85:
		return fmt.Errorf("alpha_v is %v, and a circuit's is from 0.001 to 0.85; change it", p.AlphaV)
	case p.Reward < 1e-9:
		return errors.New("reward sets a circuit's scale of strength; make it more than 0")
	case math.Ldexp(p.Sigma, d.TimerBits) < 4:
		return fmt.Errorf("a timer of %d bits is too coarse for a sigma of %v; raise timer_bits or sigma", d.TimerBits, p.Sigma)
	}
	return nil
}

func (d *Design) checkTicks(_ *conditioning.TrialType, durations []conditioning.Duration) error {
	for _, duration := range durations {
		if shortest, longest := duration.Range(); shortest < d.Tick || longest/d.Tick > MaxTicks {
			return fmt.Errorf("a duration of %v s is not within 1 to %d of the circuit's ticks, which are %v s; bring it nearer the others", duration, MaxTicks, d.Tick)
		}
	}
	return nil
}

// SelectBits is the width of the register that says which stimulus the shared logic serves.
func (d *Design) SelectBits() int { return max(bits.Len(uint(len(d.Stimuli)-1)), 1) }

// ProductBits is the width of the serial multiplier's register.
func (d *Design) ProductBits() int { return d.StrengthBits + 1 + d.SelectBits() }

// RefreshClocks is the time that the response takes to be worked out again.
func (d *Design) RefreshClocks() int { return len(d.Stimuli)*d.TimerBits + 3 }

func round(value float64) int64 { return int64(math.Round(value)) }

func clamp(value, least, most int64) int64 { return min(max(value, least), most) }

func bit(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
