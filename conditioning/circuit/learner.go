package circuit

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/ashinami/conditioning"
)

// Ticks converts seconds to ticks, and gives at least one.
func (d *Design) Ticks(seconds float64) int { return max(int(math.Round(seconds/d.Tick)), 1) }

// Play yields the pins that present a trial of a group, each with the cycles for which the caller is to hold them.
// There is a tick on every cycle. After the stimuli come one cycle for the US, and more until the core has settled.
func (c *Core) Play(g *conditioning.Group, t *conditioning.Trial) iter.Seq2[Pins, int] {
	return func(yield func(Pins, int) bool) {
		in := Pins{Tick: true, Probe: t.Probe}
		for left := math.MaxInt; left > 0; {
			next := 0
			for i, seconds := range t.Durations {
				if ticks := c.Ticks(seconds); ticks == left {
					in.CS |= 1 << c.pin(g, t.Stimuli[i])
				} else if ticks < left {
					next = max(next, ticks)
				}
			}
			if in.CS != 0 && !yield(in, left-next) {
				return
			}
			left = next
		}
		in.CS, in.US = 0, t.Reinforced
		for yield(in, 1) && !c.settled() {
			in.US = false
		}
	}
}

func (d *Design) pin(g *conditioning.Group, stimulus int) int {
	return slices.Index(d.Stimuli, g.Stimuli[stimulus])
}

// Strength returns a stimulus's V in the model's real units.
func (c *Core) Strength(pin int) float64 { return float64(c.v[pin]) * c.StrengthUnit }

// Slope returns the speed at which a stimulus's timer runs, in thresholds a second.
func (c *Core) Slope(pin int) float64 { return c.timing.slope(pin) }

// Learner returns a core as a subject, with its own noise.
func (d *Design) Learner(g *conditioning.Group, random *rand.Rand) conditioning.Learner {
	l := &learner{core: d.NewCore(), group: g, units: make([]conditioning.Unit, len(g.Stimuli))}
	l.core.random = 1 + random.Int64N(1<<d.Generator.Bits-1)
	l.readUnits()
	return l
}

type learner struct {
	core       *Core
	group      *conditioning.Group
	units      []conditioning.Unit
	moment     conditioning.Moment
	saturation *conditioning.Saturation
}

func (l *learner) Saturation() *conditioning.Saturation { return l.saturation }

// findSaturation looks at the strengths, and at the sum that makes the response.
func (l *learner) findSaturation(trial int) *conditioning.Saturation {
	c := l.core
	for pin, name := range c.Stimuli {
		if v := c.v[pin]; c.saturate(v+1) == v || c.saturate(v-1) == v {
			return &conditioning.Saturation{Trial: trial, Register: "V of " + name, Limit: c.Strength(pin)}
		}
	}
	if c.responseSaturated {
		return &conditioning.Saturation{Trial: trial, Register: "cr", Limit: math.Ldexp(c.ResponseUnit, ResponseBits-1)}
	}
	return nil
}

func (l *learner) Units() []conditioning.Unit { return l.units }

func (l *learner) readUnits() {
	for i := range l.units {
		pin := l.core.pin(l.group, i)
		l.units[i] = conditioning.Unit{Stimulus: i, Strength: l.core.Strength(pin), Slope: l.core.Slope(pin)}
	}
}

func (l *learner) Present(t *conditioning.Trial, trace *conditioning.Trace) (response float64) {
	every, now := math.MaxInt, 0
	if trace != nil {
		every = l.core.Ticks(min(trace.Every, conditioning.MaxDuration))
	}
	for in, cycles := range l.core.Play(l.group, t) {
		if in.CS == 0 {
			l.core.Hold(in, cycles)
			continue
		}
		for end := now + cycles; now < end; {
			span := min(end-now, every-now%every)
			l.core.Hold(in, span)
			now += span
			if now%every == 0 {
				trace.Record(l.observe(now))
			}
		}
		response = float64(l.core.Response()) * l.core.ResponseUnit
	}
	l.readUnits()
	if l.saturation == nil {
		l.saturation = l.findSaturation(t.Number)
	}
	return response
}

func (l *learner) observe(ticks int) *conditioning.Moment {
	c := l.core
	l.moment = conditioning.Moment{Time: float64(ticks) * c.Tick, Response: float64(c.Response()) * c.ResponseUnit, Units: l.moment.Units[:0]}
	for u := range l.units {
		if pin := c.pin(l.group, u); c.on>>pin&1 == 1 {
			x := math.Ldexp(float64(c.Activations[c.x[pin]]), -c.TimerBits) / c.gain
			l.moment.Units = append(l.moment.Units, conditioning.Activity{Unit: u, Timer: c.timers[c.x[pin]], Activation: x, Response: x * c.Strength(pin)})
		}
	}
	return &l.moment
}
