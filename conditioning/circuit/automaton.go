package circuit

import "math"

// automaton is the timing of the ergodic cellular automaton.
type automaton struct {
	*Core
	*Automaton
	phase, prescaler int64
	due              int64 // a bit for each X that is to step once the shared logic is idle
	p, y, q          [MaxStimuli]int64
}

func (a *automaton) reset() {
	*a = automaton{Core: a.Core, Automaton: a.Automaton}
	for i := range a.Stimuli {
		a.y[i] = a.InitialY
	}
}

func (a *automaton) firstLearningStage() Stage { return Weigh }

// advancePhase advances the phase, and reports whether the switch signal pulses.
func (a *automaton) advancePhase() bool {
	a.phase += PhaseStep
	pulse := a.phase >> PhaseBits
	a.phase &= 1<<PhaseBits - 1
	return pulse == 1
}

func (a *automaton) countPulses(pulses int64) {
	a.prescaler = (a.prescaler + pulses) & (1<<a.PrescalerBits - 1)
}

// field returns how X waits: for 2^halvings pulses to make one count of P, and for P to pass the limit.
func (a *automaton) field(stimulus int) (halvings uint, limit int64) {
	y := a.y[stimulus]
	return uint(int64(a.Octaves-1) - y>>a.FractionBits()), a.FieldX[y&(a.fractions()-1)]
}

func (a *automaton) run(tick, idle bool) (changed bool) {
	pulse := tick && a.advancePhase()
	due := a.due
	if idle {
		a.due = 0
	}
	a.due &= a.on
	for i := range a.Stimuli {
		if a.on>>i&1 == 0 {
			a.x[i], a.p[i] = 0, 0
			continue
		}
		if idle && due>>i&1 == 1 {
			ring := a.random<<a.Generator.Bits | a.random // so that a byte can wrap round its end
			rises := ring>>a.RandomPlace(i)&255 < a.Rise
			step := 2*bit(rises) - 1 // without a branch, which the processor could not predict
			a.x[i] = clamp(a.x[i]+step, 0, int64(len(a.Activations)-1))
		}
		if halvings, limit := a.field(i); pulse && (a.prescaler+1)&(1<<halvings-1) == 0 {
			a.p[i]++
			if a.p[i] > limit {
				a.p[i] = 0
				a.due |= 1 << i
			}
		}
	}
	a.countPulses(bit(pulse))
	if a.Noisy && !idle {
		a.advanceNoise(1)
	}
	return due != 0
}

func (a *automaton) fastForward(ticks int) int {
	if a.due != 0 {
		return 0
	}
	untilStep := int64(math.MaxInt32) // pulses
	for i := range a.Stimuli {
		if halvings, limit := a.field(i); a.on>>i&1 == 1 {
			untilStep = min(untilStep, (limit+1-a.p[i])<<halvings-a.prescaler&(1<<halvings-1))
		}
	}
	ticks = min(ticks, int((untilStep<<PhaseBits-1-a.phase)/PhaseStep))
	turned := a.phase + int64(ticks)*PhaseStep
	pulses := turned >> PhaseBits
	for i := range a.Stimuli {
		if halvings, _ := a.field(i); a.on>>i&1 == 1 {
			a.p[i] += (a.prescaler&(1<<halvings-1) + pulses) >> halvings
		}
	}
	a.phase = turned & (1<<PhaseBits - 1)
	a.countPulses(pulses)
	return ticks
}

// reward raises 2 to the logarithm of x lambda: the fraction by table, and the rest by the place where it joins.
func (a *automaton) reward(place int64) int64 {
	logarithm := min(a.y[a.selected]+a.Rewards[a.index], 16*a.fractions()-1)
	if logarithm>>a.FractionBits() != place {
		return 0
	}
	return a.Powers[logarithm&(a.fractions()-1)] << (a.StrengthBits - 1 - PowerBits)
}

// learn moves Y. The timers stand still meanwhile, so their prescaler measures the window.
func (a *automaton) learn() {
	if a.stage == Strengthen {
		a.prescaler = 0
		return
	}
	move, y, q := a.FieldY[a.index], &a.y[a.selected], &a.q[a.selected]
	if (a.prescaler<<1|1)>>move.Window&1 == 1 {
		a.stage = Next
	} else if a.advancePhase() {
		a.countPulses(1)
		*q++
		if *q > move.Wait {
			*q = 0
			if move.Down {
				*y = max(*y-1, 0)
			} else {
				*y = min(*y+1, a.TopY())
			}
		}
	}
}

func (a *automaton) slope(stimulus int) float64 {
	halvings, limit := a.field(stimulus)
	return a.pulseSlope / float64((limit+1)<<halvings)
}

func (a *automaton) registers() []Register {
	registers := []Register{
		{Name: "phase", Stimulus: Shared, Width: PhaseBits, Value: &a.phase},
		{Name: "prescaler", Stimulus: Shared, Width: a.PrescalerBits, Value: &a.prescaler},
		{Name: "due", Stimulus: Shared, Width: len(a.Stimuli), Value: &a.due},
	}
	for i := range a.Stimuli {
		registers = append(registers,
			Register{Name: "p", Stimulus: i, Width: a.DividerBits, Value: &a.p[i]},
			Register{Name: "y", Stimulus: i, Width: a.YBits(), Traced: true, Value: &a.y[i]},
			Register{Name: "q", Stimulus: i, Width: QBits, Value: &a.q[i]})
	}
	return registers
}
