package verilog

import (
	"fmt"
	"math/rand/v2"

	"example.com/ashinami/network"
)

// controllerTestSize trades the coverage of a test against the time to simulate it.
type controllerTestSize struct {
	exhaustivePairs int // every state is tried if that makes at most so many pairs of state and mode number
	sampledPairs    int // otherwise, about so many pairs are
	randomCycles    int // under random inputs
}

var (
	// The quick test is written out for the user to read and run, so it is short.
	quickControllerTest    = controllerTestSize{exhaustivePairs: 256, sampledPairs: 64, randomCycles: 200}
	thoroughControllerTest = controllerTestSize{exhaustivePairs: 1 << 17, sampledPairs: 1 << 13, randomCycles: 5000}
)

// test runs the controller from reset through every mode, then under random inputs, and then from all or some states
// with every combination of inputs.
func (c controller) test(size controllerTestSize) Test {
	// A cycle takes longer to simulate the more connections there are, so a large network gets fewer, down to a floor.
	const connectionsPerCost, minStates, minRandomCycles = 250, 16, 100
	cost := 1 + c.connections()/connectionsPerCost
	randomCycles := max(size.randomCycles/cost, minRandomCycles)

	n, modeNumbers := len(c.net.Neurons), 1<<c.modeBits
	exhaustive := n < 30 && modeNumbers<<n <= size.exhaustivePairs // the bound on n keeps the shift from overflowing
	states := max(size.sampledPairs/cost/modeNumbers, minStates)
	covers := fmt.Sprintf("%d random states, each in every mode", states)
	if exhaustive {
		states = 1 << n
		covers = fmt.Sprintf("all %d states in every mode", states)
	}
	return Test{Covers: covers, Vectors: func(yield func(Vector) bool) {
		d := controllerDriver{net: c.net, state: c.net.Reset(), yield: yield}
		random := rand.New(rand.NewPCG(1, 1))
		d.runEachMode(randomCycles / len(c.net.Modes))
		d.runRandomInputs(random, randomCycles, modeNumbers)
		for i := 0; i < states && !d.stopped; i++ {
			state := network.FromBits(n, uint64(i))
			if !exhaustive {
				state = network.NewState(n, func(int) bool { return random.IntN(2) == 0 })
			}
			d.tryAllInputs(state, modeNumbers)
		}
	}}
}

// eachModeTest runs each mode in turn, and then the first again.
func (c controller) eachModeTest() Test {
	const maxSteps = 1 << 16 // in one mode; it only keeps a very long orbit from making a huge test
	return Test{Covers: "each mode in turn", Vectors: func(yield func(Vector) bool) {
		d := controllerDriver{net: c.net, yield: yield}
		d.runEachMode(maxSteps)
	}}
}

func (c controller) connections() (total int) {
	for _, mode := range c.net.Modes {
		for _, rule := range mode.Rules {
			total += rule.Formula().Size()
		}
	}
	return total
}

// controllerDriver is the Go model of the controller's ports.
type controllerDriver struct {
	net     *network.Network
	state   network.State
	yield   func(Vector) bool
	stopped bool
}

// runEachMode resets the controller, and runs each mode and then the first again. Each gets two periods of its orbit,
// but at most two steps more than maxSteps.
func (d *controllerDriver) runEachMode(maxSteps int) {
	const minSteps = 12 // so that a mode with a short orbit, or none declared, is still seen to run
	d.clock(1, 0, 0)
	for m := range len(d.net.Modes) + 1 {
		m %= len(d.net.Modes)
		for range min(max(2*len(d.net.Modes[m].Orbit), minSteps), maxSteps+2) {
			d.clock(0, 1, m)
		}
	}
}

// runRandomInputs mostly steps, so that the network has time to move between the changes of mode and the resets.
func (d *controllerDriver) runRandomInputs(random *rand.Rand, cycles, modeNumbers int) {
	const cyclesPerSwitch, cyclesPerReset, cyclesPerPause = 12, 400, 5 // on average
	mode := 0
	for range cycles {
		if random.IntN(cyclesPerSwitch) == 0 {
			mode = random.IntN(modeNumbers)
		}
		rst, step := 0, 1
		if random.IntN(cyclesPerReset) == 0 {
			rst = 1
		}
		if random.IntN(cyclesPerPause) == 0 {
			step = 0
		}
		d.clock(rst, step, mode)
	}
}

// tryAllInputs takes one cycle from a state for each combination of inputs.
func (d *controllerDriver) tryAllInputs(state network.State, modeNumbers int) {
	for mode := range modeNumbers {
		for rst := range 2 {
			for step := range 2 {
				d.set(state)
				d.clock(rst, step, mode)
			}
		}
	}
}

// set loads the state register, by a vector of no cycles.
func (d *controllerDriver) set(state network.State) {
	if state != d.state {
		d.state = state
		d.emit(0, 0, 0, 0)
	}
}

func (d *controllerDriver) clock(rst, step, mode int) {
	switch {
	case rst == 1:
		d.state = d.net.Reset()
	case step == 1 && mode < len(d.net.Modes):
		d.state = d.net.Modes[mode].Step(d.state)
	}
	d.emit(1, rst, step, mode)
}

func (d *controllerDriver) emit(cycles, rst, step, mode int) {
	words := []uint64{uint64(rst), uint64(step), uint64(mode)}
	for _, state := range []network.State{d.state[:len(d.net.Outputs())], d.state} {
		words = appendSigns(words, state)
	}
	if !d.stopped {
		d.stopped = !d.yield(Vector{cycles, words})
	}
}
