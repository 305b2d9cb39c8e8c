package circuit

import (
	"math"
	"math/bits"

	"example.com/ashinami/conditioning/rwddm"
)

// WordBits is the width of Euler's numbers.
const WordBits = 28

// psiFloor is the power of two that is nearest to RWDDM's floor of 0.001.
const psiFloor = psiOne >> 10

const (
	psiOne      = 1 << (WordBits - 2)
	topSlope    = 1<<(WordBits-1) - 1
	rewardShift = 2  // the largest strength is four times what the largest slope earns
	chanceBits  = 12 // of the random number that decides whether Psi gets a kick
)

// Euler holds the constants of RWDDM by forward Euler in fixed point.
type Euler struct {
	// SlopeShift takes the slope A to the step of Psi in a tick.
	SlopeShift int
	InitialA   int64
	Rate       int64 // alpha_t, as a 16-bit fraction
	// Kick is the noise: Psi moves this far either way, with a chance that is A's share of its range. That has the
	// variance of the equation, and needs no square root.
	Kick      int64
	slopeUnit float64
}

func (d *Design) newEuler(p parameters) *Euler {
	largest := max(2*(1+2*p.Noise)/d.Shortest, p.InitialSlope)
	e := &Euler{SlopeShift: int(math.Floor(math.Log2(2 / (largest * d.Tick)))), Rate: min(round(p.AlphaT*(1<<16)), 1<<16-1)}
	e.slopeUnit = math.Ldexp(1/(psiOne*d.Tick), -e.SlopeShift)
	e.InitialA = clamp(round(p.InitialSlope/e.slopeUnit), 1<<e.SlopeShift, topSlope)
	fraction, exponent := math.Frexp(p.Noise * math.Sqrt(topSlope*e.slopeUnit*d.Tick) * psiOne)
	e.Kick = round(math.Ldexp(math.Round(fraction*128), exponent-7)) // few significant bits make a short adder
	return e
}

// timers returns Psi at the middle of each value of X, which is the top of Psi.
func (e *Euler) timers(d *Design) []float64 {
	timers := make([]float64, 1<<d.TimerBits)
	for x := range timers {
		timers[x] = min(math.Ldexp(float64(x)+0.5, 2-d.TimerBits), rwddm.TimerCeiling)
	}
	return timers
}

// euler is the timing by forward Euler.
type euler struct {
	*Core
	*Euler
	remainder, quotient int64 // of A / Psi
	overflow            int64
	psi, a              [MaxStimuli]int64
}

func (e *euler) reset() {
	*e = euler{Core: e.Core, Euler: e.Euler}
	for i := range e.Stimuli {
		e.psi[i], e.a[i] = psiFloor, e.InitialA
	}
}

func (e *euler) firstLearningStage() Stage {
	e.remainder = e.a[e.selected] >> 2
	e.step = lastStep + 1 - WordBits
	return Divide
}

// top is the X that a stimulus's Psi stands for.
func (e *euler) top(stimulus int) int64 { return e.psi[stimulus] >> (uint(WordBits-e.TimerBits) & 63) }

// rise returns a stimulus's Psi after a tick.
func (e *euler) rise(stimulus int, psi, random int64) int64 {
	a := e.a[stimulus]
	// These are random, and so are worked out without branches.
	kicked := bit(random&(1<<chanceBits-1) < a>>(WordBits-1-chanceBits))
	sign := 1 - 2*(random>>(uint(chanceBits+stimulus)&63)&1)
	kick := kicked * e.Kick * sign
	return clamp(psi+(a>>(uint(e.SlopeShift)&63)+kick), psiFloor, rwddm.TimerCeiling*psiOne)
}

func (e *euler) run(tick, idle bool) (changed bool) {
	for i := range e.Stimuli {
		changed = changed || e.top(i) != e.x[i]
		if idle {
			e.x[i] = e.top(i)
		}
		switch {
		case e.on>>i&1 == 0:
			e.psi[i] = psiFloor
		case tick:
			e.psi[i] = e.rise(i, e.psi[i], e.random)
		}
	}
	if e.Noisy && tick {
		e.advanceNoise(16)
	}
	return changed
}

// fastForward must take each tick, as each changes Psi, but it leaves out the rest of the core.
func (e *euler) fastForward(ticks int) (taken int) {
	var changed int64
	for i := range e.Stimuli {
		changed |= e.top(i) ^ e.x[i]
	}
	random, generator := e.random, e.Generator
	for ; taken < ticks && changed == 0; taken++ {
		for on := uint(e.on); on != 0; on &= on - 1 {
			i := bits.TrailingZeros(on)
			e.psi[i] = e.rise(i, e.psi[i], random)
			changed |= e.top(i) ^ e.x[i]
		}
		if e.Noisy {
			random = generator.shift(random, 16)
		}
	}
	e.random = random
	return taken
}

func (e *euler) reward(int64) int64 { return e.quotient >> rewardShift * e.activationBit() }

func (e *euler) learn() {
	a := &e.a[e.selected]
	switch e.stage {
	case Divide: // a bit at a time; if the first is set, the quotient is too large, and all are
		doubled, psi := e.remainder<<1, e.psi[e.selected]
		fits := bit(doubled >= psi)
		if e.step == lastStep+1-WordBits {
			e.overflow = fits
		}
		e.remainder = (doubled - fits*psi) & (1<<WordBits - 1)
		e.quotient = (e.quotient<<1 | fits | e.overflow) & topSlope
		e.step = (e.step + 1) & lastStep
		if e.step == 0 {
			e.stage = Weigh
		}
	case Slope: // alpha_t (A / Psi - A)
		rate := e.Rate >> (e.step >> 1) & 1
		e.multiply(e.quotient*rate, ^*a*rate, Steepen)
	case Steepen:
		*a = max(*a+e.product>>1, 0)
		e.product = 0
		e.stage = Next
	}
}

func (e *euler) slope(stimulus int) float64 { return float64(max(e.a[stimulus], 1)) * e.slopeUnit }

func (e *euler) registers() []Register {
	registers := []Register{
		{Name: "remainder", Stimulus: Shared, Width: WordBits, Value: &e.remainder},
		{Name: "quotient", Stimulus: Shared, Width: WordBits - 1, Value: &e.quotient},
		{Name: "overflow", Stimulus: Shared, Width: 1, Value: &e.overflow},
	}
	for i := range e.Stimuli {
		registers = append(registers,
			Register{Name: "psi", Stimulus: i, Width: WordBits, Value: &e.psi[i]},
			Register{Name: "a", Stimulus: i, Width: WordBits - 1, Traced: true, Value: &e.a[i]})
	}
	return registers
}
