package verilog

import (
	"fmt"
	"math/rand/v2"

	"example.com/ashinami/network"
)

// test runs the controller from reset through every mode, then under random inputs, and then from chosen states
// with every combination of inputs. Those are all states if they make at most exhaustive pairs with the mode numbers,
// and otherwise enough random ones for the sample.
func (c controller) test(exhaustive, sample, freeCycles int) Test {
	n, numbers := len(c.net.Neurons), 1<<c.modeBits
	slowness := 1 + c.connections()/250 // of a simulator, against a small network
	states, all := max(sample/slowness/numbers, 16), n < 30 && numbers<<n <= exhaustive
	freeCycles = max(freeCycles/slowness, 100)
	covers := fmt.Sprintf("%d random states, each in every mode", states)
	if all {
		states = 1 << n
		covers = fmt.Sprintf("all %d states in every mode", states)
	}
	return Test{Covers: covers, Vectors: func(yield func(Vector) bool) {
		d := controllerDriver{net: c.net, state: c.net.Reset(), yield: yield}
		random := rand.New(rand.NewPCG(1, 1))
		d.tour(freeCycles / len(c.net.Modes))
		for cycle, mode := 0, 0; cycle < freeCycles; cycle++ {
			if random.IntN(12) == 0 {
				mode = random.IntN(numbers)
			}
			d.clock(1-min(random.IntN(400), 1), min(random.IntN(5), 1), mode)
		}
		for i := 0; i < states && !d.stopped; i++ {
			state := network.FromBits(n, uint64(i))
			if !all {
				state = network.NewState(n, func(int) bool { return random.IntN(2) == 0 })
			}
			for mode := range numbers {
				for inputs := range 4 {
					d.set(state)
					d.clock(inputs/2, inputs%2, mode)
				}
			}
		}
	}}
}

// tour runs each mode in turn, and then the first again.
func (c controller) tour() Test {
	return Test{Covers: "each mode in turn", Vectors: func(yield func(Vector) bool) {
		(&controllerDriver{net: c.net, yield: yield}).tour(1 << 16)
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

// tour resets the controller, and gives each mode two periods or 12 steps, but no more than the longest.
func (d *controllerDriver) tour(longest int) {
	d.clock(1, 0, 0)
	for m := range len(d.net.Modes) + 1 {
		m %= len(d.net.Modes)
		for range min(max(2*len(d.net.Modes[m].Orbit), 12), longest+2) {
			d.clock(0, 1, m)
		}
	}
}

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
		for low := 0; low < len(state); low += 64 {
			words = append(words, state[low:min(low+64, len(state))].Bits())
		}
	}
	d.stopped = d.stopped || !d.yield(Vector{cycles, words})
}
