package circuit

import "math/rand/v2"

// Shared is the stimulus of a register that belongs to none.
const Shared = -1

// Register is one of a core's registers, by its name in the Verilog.
type Register struct {
	Name     string
	Stimulus int
	Width    int
	Signed   bool
	// Traced marks those that a waveform shows: what the core has learned, and where its timers are. They change seldom.
	Traced bool
	Value  *int64
}

// Registers lists the core's whole state.
func (c *Core) Registers() []Register {
	n := len(c.Stimuli)
	registers := []Register{
		{Name: "on", Width: n, Value: &c.on},
		{Name: "ending", Width: n, Value: &c.ending},
		{Name: "rewarded", Width: 1, Value: &c.rewarded},
		{Name: "stale", Width: 1, Value: &c.stale},
		{Name: "stage", Width: c.StageBits(), Value: (*int64)(&c.stage)},
		{Name: "selected", Width: c.SelectBits(), Value: &c.selected},
		{Name: "index", Width: c.TimerBits, Value: &c.index},
		{Name: "step", Width: 5, Value: &c.step},
		{Name: "product", Width: c.ProductBits(), Signed: true, Value: &c.product},
		{Name: "response", Width: c.StrengthBits, Signed: true, Value: &c.response},
	}
	if c.Noisy {
		registers = append(registers, Register{Name: "random", Width: c.Generator.Bits, Value: &c.random})
	}
	for i := range registers {
		registers[i].Stimulus = Shared
	}
	for i := range n {
		registers = append(registers,
			Register{Name: "x", Stimulus: i, Width: c.TimerBits, Traced: true, Value: &c.x[i]},
			Register{Name: "v", Stimulus: i, Width: c.StrengthBits, Signed: true, Traced: true, Value: &c.v[i]})
	}
	return append(registers, c.timing.registers()...)
}

// StageBits is the width of the stage register.
func (d *Design) StageBits() int { return 3 + int(bit(d.Euler != nil)) }

// Scramble gives the stimuli random strengths and slopes, often at their limits. A test can so reach in a few trials
// what would take a long life. It leaves a core that is at work, or has a stimulus on, as it is.
func (c *Core) Scramble(random *rand.Rand) {
	if !c.settled() || c.on != 0 {
		return
	}
	draw := func(least, most int64) int64 {
		return clamp(least+random.Int64N(2*(most-least))-(most-least)/2, least, most)
	}
	for i := range c.Stimuli {
		c.v[i] = draw(c.saturate(-1<<62), c.saturate(1<<62))
		switch t := c.timing.(type) {
		case *automaton:
			t.y[i] = draw(0, t.TopY())
		case *euler:
			t.a[i] = draw(0, topSlope)
		}
	}
}
