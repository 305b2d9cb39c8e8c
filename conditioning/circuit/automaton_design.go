package circuit

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"

	"example.com/ashinami/conditioning/rwddm"
)

// Automaton holds the constants of the ergodic cellular automaton.
//
// Y is the logarithm of the slope: an octave, above a fraction of one. The octave picks a switch signal, each half
// as frequent as the next, and the fraction picks how many of its pulses X waits for. A trial multiplies the slope
// by a factor that depends on X alone, so Y moves by a number of steps that does too.
type Automaton struct {
	DividerBits int // of P; the fraction in Y has one fewer
	Octaves     int
	InitialY    int64
	// Rise is the chance, in 256ths, that a step of X is upward. The other steps make it diffuse.
	Rise int64
	// FieldX gives, for each fraction, the count at which P fires.
	FieldX []int64
	// FieldY gives, for each X, how Y moves at the end of a trial.
	FieldY []Move
	// Rewards gives, for each X, the number to add to Y for the logarithm of x lambda. Powers undoes its fraction.
	Rewards, Powers []int64
	PrescalerBits   int

	threshold  float64 // X at Psi = 1
	pulseSlope float64 // the slope at which X would step on every pulse of the switch
}

// Move is a value of Y's vector field: Y steps whenever Q reaches Wait, for 2^(Window-1) pulses or, at 0, for none.
type Move struct {
	Down         bool
	Window, Wait int64
}

// The switch signal is the carry of a phase accumulator, whose step is near 1 - 1/φ⁴ of a turn.
const (
	PhaseBits = 8
	PhaseStep = 219
	duty      = float64(PhaseStep) / (1 << PhaseBits)
)

// Widths that do not vary.
const (
	QBits      = 4
	PowerBits  = 8
	maxOctaves = 16
)

// newAutomaton chooses the automaton's speeds, and with them the tick.
func (d *Design) newAutomaton(p parameters) (*Automaton, error) {
	a := &Automaton{threshold: math.Ldexp(1, d.TimerBits) / rwddm.TimerCeiling}

	// X must not step twice while the response is worked out.
	least := 1 + bits.Len(uint(float64(d.RefreshClocks()+1)*duty))
	usual := 7 // 64 slopes to an octave, which are 1.1% apart
	if p.Noise >= 0.05 {
		usual = 6 // the noise hides steps of 2.2%
	}
	a.DividerBits = cmp.Or(p.DividerBits, max(least, usual))
	if a.DividerBits < least {
		return nil, fmt.Errorf("%d stimuli with timers of %d bits need divider_bits of %d or more; raise it", len(d.Stimuli), d.TimerBits, least)
	}

	// With R steps of ±1 for each one gained, the variance at the threshold is threshold × (R - 1/R).
	spread := p.Noise * p.Noise * a.threshold
	a.Rise = clamp(round(128+256/(spread+math.Sqrt(spread*spread+4))), 129, 256-bit(d.Noisy))

	// A learned slope wanders about one over the duration. This allows a quarter more, and three times its spread.
	fastest := max((1.25+3*p.Noise*math.Sqrt(p.AlphaT))/d.Shortest, p.InitialSlope)
	pulseSlope := func(tick float64) float64 { return duty * a.drift() / (tick * a.threshold) }
	longestTick := pulseSlope(1) / (fastest * float64(a.fractions()))
	d.Tick = cmp.Or(p.Tick, roundTick(longestTick))
	if d.Tick > longestTick {
		return nil, fmt.Errorf("a tick of %v s is too long to time %v s; use %v or less", d.Tick, d.Shortest, roundTick(longestTick))
	}
	a.pulseSlope = pulseSlope(d.Tick)

	top := a.pulseSlope / float64(a.fractions())
	slowest := min(p.InitialSlope, 0.5/d.Longest)
	a.Octaves = max(int(math.Ceil(math.Log2(top/slowest))), 2)
	if a.Octaves > maxOctaves {
		return nil, fmt.Errorf("slopes would run from %.3g to %.3g a second, and a circuit spans a factor of at most %d; set initial_slope to %.2g or more, or lengthen the tick",
			slowest, top, 1<<maxOctaves, 1.1*top/(1<<maxOctaves))
	}
	a.InitialY = clamp(a.TopY()+round(a.logarithm(p.InitialSlope/top)), 0, a.TopY())
	for fraction := range a.fractions() {
		a.FieldX = append(a.FieldX, round(float64(a.fractions())*a.power(a.fractions()-1-fraction))-1)
		a.Powers = append(a.Powers, min(round(math.Ldexp(a.power(fraction), PowerBits-1)), 1<<PowerBits-1))
	}
	return a, nil
}

// roundTick returns the longest tick up to most whose rate is a round number.
func roundTick(most float64) float64 {
	decade := int(math.Floor(math.Log10(most)))
	for _, digits := range []float64{800, 500, 400, 250, 200, 125, 100} {
		if tick := digits / math.Pow10(2-decade); tick <= most {
			return tick
		}
	}
	return math.Pow10(decade - 1)
}

// timers returns Psi at the middle of each value of X. The first trial ends at 0, where only the durations can say.
func (a *Automaton) timers(d *Design, p parameters) []float64 {
	timers := make([]float64, 1<<d.TimerBits)
	for x := range timers {
		timers[x] = (float64(x) + a.drift()/2) / a.threshold
	}
	timers[0] = rwddm.TimerFloor + (min(p.InitialSlope*d.Shortest, 0.5/a.threshold)+min(p.InitialSlope*d.Longest, 1/a.threshold))/2
	return timers
}

// tabulate works out the functions of X.
func (a *Automaton) tabulate(d *Design, p parameters) {
	a.PrescalerBits = a.Octaves - 1
	lowestSlope := a.pulseSlope / float64(a.fractions()) / a.power(a.TopY())
	for x, psi := range d.timers {
		move := newMove(a.logarithm(1 + p.AlphaT*(1-psi)/psi))
		a.FieldY = append(a.FieldY, move)
		a.PrescalerBits = max(a.PrescalerBits, int(move.Window))

		// A power that joins the product at place 15 is worth 2^(StrengthBits-2) there, and the product counts double.
		activation := math.Ldexp(float64(d.Activations[x]), -d.TimerBits)
		term := 2 * activation * d.gain * p.Reward * lowestSlope / psi / d.StrengthUnit
		a.Rewards = append(a.Rewards, round(max(a.logarithm(math.Ldexp(term, 17-d.StrengthBits)), float64(-a.TopY()-1))))
	}
}

// newMove returns the move that is nearest to a number of steps.
func newMove(steps float64) Move {
	const longest = 1 << QBits
	size := math.Abs(steps)
	if size < 0.5/longest {
		return Move{Down: steps < 0}
	}
	window := max(math.Floor(math.Log2(size*(longest+0.5))), 0)
	return Move{steps < 0, int64(window) + 1, clamp(round(math.Exp2(window)/size), longest/2+1, longest) - 1}
}

// FractionBits is the width of the fraction in Y.
func (a *Automaton) FractionBits() int { return a.DividerBits - 1 }

// YBits is the width of Y.
func (a *Automaton) YBits() int { return bits.Len(uint(a.TopY())) }

// TopY is the largest value of Y.
func (a *Automaton) TopY() int64 { return int64(a.Octaves)*a.fractions() - 1 }

func (a *Automaton) fractions() int64 { return 1 << a.FractionBits() }

// drift is what X gains in an average step.
func (a *Automaton) drift() float64 { return float64(a.Rise)/128 - 1 }

// logarithm converts a ratio of slopes to steps of Y, and power converts it back.
func (a *Automaton) logarithm(ratio float64) float64 {
	return math.Log2(ratio) * float64(a.fractions())
}

func (a *Automaton) power(steps int64) float64 {
	return math.Exp2(float64(steps) / float64(a.fractions()))
}

// RandomPlace is the lowest of the eight bits of the noise generator, taken as a ring, that a stimulus reads.
func (d *Design) RandomPlace(stimulus int) int { return (8*stimulus + stimulus/3*2) % d.Generator.Bits }
