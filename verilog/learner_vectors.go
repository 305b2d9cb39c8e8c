package verilog

import (
	"math/rand/v2"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
)

type learnerTests struct {
	design     *circuit.Design
	simulation *conditioning.Simulation
}

func (l learnerTests) test(covers string, stride int, drive func(*learnerDriver)) Test {
	return Test{Covers: covers, Vectors: func(yield func(Vector) bool) {
		core := l.design.NewCore()
		drive(&learnerDriver{learnerTests: l, core: core, registers: core.Registers(), stride: stride, yield: yield})
	}}
}

func (l learnerTests) quick() Test {
	return l.test("the first trials of the experiment, and some random stimuli", l.design.Ticks(l.design.Shortest/2), func(d *learnerDriver) {
		d.experiment(0, 8)
		d.randomly(12)
	})
}

func (l learnerTests) protocol() Test {
	return l.test("the first group's trials", 1, func(d *learnerDriver) { d.experiment(0, conditioning.MaxTrials) })
}

func (l learnerTests) thorough() Test {
	return l.test("each group's trials, and random stimuli", 1, func(d *learnerDriver) {
		for group := range l.simulation.Groups {
			d.experiment(group, conditioning.MaxTrials)
		}
		d.randomly(150)
	})
}

// learnerDriver presents stimuli to the Go model, and reports its state every stride cycles.
type learnerDriver struct {
	learnerTests
	core      *circuit.Core
	registers []circuit.Register
	stride    int
	words     []uint64
	yield     func(Vector) bool
	stopped   bool
}

// experiment resets the core, and plays the first trials of a group's first subject.
func (d *learnerDriver) experiment(group, trials int) {
	d.hold(circuit.Pins{Reset: true}, 1)
	for subject := d.simulation.Subject(group, 0); !d.stopped && subject.Next() && subject.Trial.Number <= trials; {
		waiting := 0
		for in, cycles := range d.core.Play(&d.simulation.Groups[group], &subject.Trial) {
			if in.CS != 0 || in.US || d.stride == 1 {
				d.hold(in, cycles)
			} else {
				d.core.Hold(in, cycles)
				waiting += cycles
			}
		}
		if waiting > 0 {
			d.emit(circuit.Pins{Tick: true, Probe: subject.Trial.Probe}, waiting)
		}
	}
}

// randomly holds random pins for times from one cycle to several trials, from random strengths and slopes.
func (d *learnerDriver) randomly(rounds int) {
	random := rand.New(rand.NewPCG(1, 1))
	chance := func(n int) bool { return random.IntN(n) == 0 }
	for range rounds {
		in := circuit.Pins{Reset: chance(40), Tick: true}
		d.hold(in, 1)
		d.core.Scramble(random)
		d.emit(in, 0)
		for range 1 + random.IntN(6) {
			in = circuit.Pins{Tick: !chance(8), Probe: chance(8), CS: uint16(random.IntN(1 << len(d.design.Stimuli))), US: chance(2)}
			d.hold(in, 1+random.IntN(2*d.design.Ticks(d.design.Shortest))>>random.IntN(16))
		}
		d.hold(circuit.Pins{Tick: true, US: chance(2)}, 1)
		for d.core.Busy() && !d.stopped {
			d.hold(circuit.Pins{}, 200)
		}
		d.hold(circuit.Pins{Tick: true}, 3*d.design.RefreshClocks())
	}
}

func (d *learnerDriver) hold(in circuit.Pins, cycles int) {
	for ; cycles > 0 && !d.stopped; cycles -= d.stride {
		d.core.Hold(in, min(cycles, d.stride))
		d.emit(in, min(cycles, d.stride))
	}
}

func (d *learnerDriver) emit(in circuit.Pins, cycles int) {
	d.words = append(d.words[:0], level(in.Reset), level(in.Tick), level(in.Probe), uint64(in.CS), level(in.US), uint64(uint16(d.core.Response())), level(d.core.Busy()))
	for _, r := range d.registers {
		d.words = append(d.words, uint64(*r.Value)&(1<<r.Width-1))
	}
	d.stopped = d.stopped || !d.yield(Vector{cycles, d.words})
}

func level(high bool) uint64 {
	if high {
		return 1
	}
	return 0
}
