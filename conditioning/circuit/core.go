package circuit

// Pins are a circuit's inputs during one clock cycle.
type Pins struct {
	Reset bool
	Tick  bool   // a tick of time passes
	Probe bool   // a stimulus that ends now is not learned from
	CS    uint16 // bit i is stimulus i
	US    bool
}

// Stage is what the shared logic is doing.
type Stage int64

// The stages. A response takes Sum and Store. Learning takes each stimulus from Pick to Next.
const (
	Idle Stage = iota
	Sum
	Store
	Pick
	Weigh
	Strengthen
	Slope
	Next
	Divide   // Euler only, before Weigh
	Steepen  // Euler only, after Slope
	lastStep = 31
)

// Core is the state of a circuit. Each field that is an int64 is one of its registers.
type Core struct {
	*Design
	timing timing

	on, ending int64 // a bit for each stimulus
	rewarded   int64
	stale      int64 // the response is out of date
	stage      Stage
	selected   int64
	index      int64 // into the tables: the selected stimulus's x
	step       int64 // of a multiplication: the place in the multiplier, and then which of two terms
	product    int64
	response   int64
	random     int64
	x, v       [MaxStimuli]int64

	responseSaturated bool // at some time since the reset; it is not a register
}

// timing is the part of a core in which the two models differ.
type timing interface {
	reset()
	// run clocks the timers, and reports whether one has changed, so that the response is out of date. They may
	// change x only when idle.
	run(tick, idle bool) (changed bool)
	// firstLearningStage is the stage that follows Pick.
	firstLearningStage() Stage
	// reward returns the term of the US, for a place of the multiplication in Weigh.
	reward(place int64) int64
	// learn clocks the model's own stages.
	learn()
	// fastForward takes up to the given number of ticks at once, as long as no timer changes. It returns how many.
	fastForward(ticks int) int
	slope(stimulus int) float64
	registers() []Register
}

// NewCore returns a core that has just been reset.
func (d *Design) NewCore() *Core {
	c := &Core{Design: d}
	if d.Automaton != nil {
		c.timing = &automaton{Core: c, Automaton: d.Automaton}
	} else {
		c.timing = &euler{Core: c, Euler: d.Euler}
	}
	c.Clock(Pins{Reset: true})
	return c
}

// Busy is the pin that is high while the core learns, and ignores ticks.
func (c *Core) Busy() bool { return c.ending != 0 }

// Response is the value of the cr pins.
func (c *Core) Response() int64 { return c.response << ResponseBits >> c.StrengthBits }

// Clock takes the core through one rising edge.
func (c *Core) Clock(in Pins) {
	if in.Reset {
		*c = Core{Design: c.Design, timing: c.timing, random: Seed}
		c.timing.reset()
		return
	}
	tick, idle := in.Tick && !c.Busy(), c.stage == Idle
	// Each part must see the others' old values.
	ahead := c.selected + bit(c.stage == Sum) // the stimulus whose x the tables need next
	if ahead == int64(len(c.Stimuli)) {
		ahead = 0
	}
	upcoming := c.x[ahead]
	changed := c.timing.run(tick, idle)
	switch {
	case !idle:
		c.work()
	case changed:
		c.stale = 1
	case c.stale == 1:
		c.stage = Sum
		c.step = int64(2 * (16 - c.TimerBits))
		c.stale = 0
	case c.Busy():
		c.stage = Pick
	}
	c.index = upcoming
	if tick {
		c.sense(in)
	}
}

// sense samples the stimuli on a tick. The US counts on a stimulus's last tick, or on the one after.
func (c *Core) sense(in Pins) {
	cs := int64(in.CS)
	if ended := c.on &^ cs; ended != 0 && !in.Probe {
		c.ending, c.rewarded = ended, c.rewarded|bit(in.US)
		return
	}
	c.stale |= bit(c.on != cs)
	c.on = cs
	c.rewarded = bit(in.US)
}

// work clocks the shared logic.
func (c *Core) work() {
	last := c.selected == int64(len(c.Stimuli)-1)
	switch c.stage {
	case Sum: // response = the sum of V x, a place of x at a time
		if c.selected == 0 {
			c.product >>= 1
		}
		c.product += c.v[c.selected] * (c.activationBit() & (c.on >> c.selected))
		if !last {
			c.selected++
			break
		}
		c.selected = 0
		c.step = (c.step + 2) & lastStep
		if c.step == 0 {
			c.stage = Store
		}
	case Store:
		c.response = c.saturate(c.product >> 1)
		c.responseSaturated = c.responseSaturated || c.response != c.product>>1
		c.product = 0
		c.stage = Idle
	case Pick:
		c.stage = Next
		if c.ending>>c.selected&1 == 1 {
			c.stage = c.timing.firstLearningStage()
		}
	case Weigh: // x (lambda - response)
		c.multiply(c.timing.reward(c.step>>1)*c.rewarded, ^c.response*c.activationBit(), Strengthen)
	case Strengthen:
		c.timing.learn()
		c.v[c.selected] = c.saturate(c.v[c.selected] + (c.product>>c.RateShift+1)>>1)
		c.product = 0
		c.stage = Slope
	case Next:
		c.selected++
		c.stage = Pick
		if last {
			c.on &^= c.ending
			c.ending = 0
			c.stale = 1
			c.selected = 0
			c.stage = Idle
		}
	default:
		c.timing.learn()
	}
}

// multiply takes one step of a sum of two products, each of which has a term for each of 16 places.
func (c *Core) multiply(first, second int64, then Stage) {
	if c.step&1 == 0 {
		c.product = c.product>>1 + first
	} else {
		c.product += second
	}
	c.step = (c.step + 1) & lastStep
	if c.step == 0 {
		c.stage = then
	}
}

// activationBit is the selected stimulus's activation, as a 16-bit fraction, at the multiplication's place.
func (c *Core) activationBit() int64 {
	return c.Activations[c.index] << (16 - c.TimerBits) >> (c.step >> 1) & 1
}

func (c *Core) saturate(value int64) int64 {
	return clamp(value, -1<<(c.StrengthBits-1), 1<<(c.StrengthBits-1)-1)
}

func (c *Core) advanceNoise(count int) { c.random = c.Generator.shift(c.random, count) }

// settled reports whether the core has nothing to do until a timer moves or a pin changes.
func (c *Core) settled() bool { return c.stage == Idle && c.stale == 0 && c.ending == 0 }

// Hold is the same as so many calls of Clock, but faster.
func (c *Core) Hold(in Pins, cycles int) {
	for cycles > 0 {
		c.Clock(in)
		cycles--
		steady := in.Tick && !in.Reset && c.on == int64(in.CS) && c.rewarded == bit(in.US)
		if steady && c.settled() && c.index == c.x[0] {
			cycles -= c.timing.fastForward(cycles)
		}
	}
}
