// Package orbit finds where the states of a network end up: its periodic orbits, their basins, and what a mode
// switch or a flipped bit does to a gait.
package orbit

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/parallel"
	"example.com/ashinami/network"
)

// Method is a way to find attractors.
type Method string

// The methods.
const (
	// Automatic is Exhaustive up to AutomaticNeurons, and Search beyond.
	Automatic Method = ""
	// Exhaustive follows every state, and gives basins and transients.
	Exhaustive Method = "exhaustive"
	// Search finds the attractors alone, by SAT, in a network of any size.
	Search Method = "sat"
)

// Limits and defaults.
const (
	// AutomaticNeurons is the size up to which following every state usually takes seconds.
	AutomaticNeurons = 34
	// ExhaustiveNeurons is the most that Exhaustive accepts: 64 times as many states, and usually minutes.
	ExhaustiveNeurons = 40
	// DefaultList is the default for Options.List: more than anyone reads, and still small in memory.
	DefaultList = 1 << 16
	// UnfinishedList is the default for a mode that is not finished, whose orbits are only a sample.
	UnfinishedList = 1000
	// MaxTransients is the length of the longest Attractor.Transients.
	MaxTransients = 4096
)

// statesPerAttractor is how many states a mode may list, on average, for each attractor that Options.List allows. It
// keeps the output linear in List, where many long orbits would make it quadratic.
const statesPerAttractor = 16

// Options adjusts an analysis. The zero value gives the defaults.
type Options struct {
	Method Method
	// List is the most attractors that are listed for a mode, and the most states for an attractor. Once a mode has
	// listed 16 times as many states, or as many as Memory allows, its further attractors list one each.
	List int
	// Memory bounds the analysis and its result. The default is DefaultMemory.
	Memory Memory
	// Undisturbed leaves out the switches and the flips.
	Undisturbed bool
	// Progress, if not nil, is told the share of an exhaustive analysis that is done. Any goroutine may call it.
	Progress func(share float64)
}

// Attractor is a periodic orbit.
type Attractor struct {
	Period int
	// States is the cycle, cut short as Options.List says.
	States []network.State

	// The rest is zero unless the mode's basins were counted.

	// Basin counts the states that end on the orbit, its own included.
	Basin uint64
	// MaxTransient is the most steps that one of them takes to reach it.
	MaxTransient int
	// Transients counts them by those steps. An entry MaxTransients-1 counts all that take as many or more.
	Transients []uint64
}

// Direct counts the states whose next state is on the orbit, its own included.
func (a Attractor) Direct() (count uint64) {
	for _, states := range a.Transients[:min(2, len(a.Transients))] {
		count += states
	}
	return count
}

// Mode is the analysis of one mode.
type Mode struct {
	Name   string
	Method Method
	// Finished is true if Count is proven to be the number of all attractors. Otherwise it is the number found.
	Finished bool
	Count    uint64
	// StoppedBy says why the mode is not finished or, if it is, why it has no Flips. It is empty if nothing stopped it.
	StoppedBy Stop
	// BasinsStoppedBy is set if following every state was given up for a search by SAT.
	BasinsStoppedBy Stop
	// Attractors lists the mode's gait first: the orbit that the network declares, if the mode generates it. The rest
	// follow by falling basin, period and direct count, and then by rising transient; or, if basins
	// were not counted, by rising period.
	Attractors []Attractor
	// Switches says what a switch to this mode does to each other mode's gait.
	Switches []Switch
	// Flips holds, for each state of the gait and each neuron, the steps back to the gait after that neuron is
	// inverted, or Never. It is nil if they were too many to follow.
	Flips [][]int
}

// Gait returns the attractor that stands for the mode. An analysis that did not finish may have none.
func (m Mode) Gait() Attractor { return m.Attractors[0] }

// Counted reports whether basins and transients were counted.
func (m Mode) Counted() bool { return m.Finished && m.Method == Exhaustive }

// Complete reports whether the list provably holds every attractor.
func (m Mode) Complete() bool { return m.Finished && uint64(len(m.Attractors)) == m.Count }

// Analyze finds the attractors of every mode, on all cores. If the context ends first, it returns what it has found
// together with the context's error. A mode that meets any other limit says so, and that is no error.
func Analyze(ctx context.Context, net *network.Network, options Options) ([]Mode, error) {
	if err := net.Validate(); err != nil {
		return nil, err
	}
	method, n := options.Method, len(net.Neurons)
	switch {
	case method == Automatic && n <= AutomaticNeurons:
		method = Exhaustive
	case method == Automatic:
		method = Search
	case method == Exhaustive && n > ExhaustiveNeurons:
		return nil, fmt.Errorf("the network has %d nodes, and following every state is limited to %d; "+
			"fix some, or search by SAT", n, ExhaustiveNeurons)
	case method != Exhaustive && method != Search:
		return nil, fmt.Errorf("unknown method %q", method)
	}
	kernel, err := bitslice.Default()
	if err != nil {
		return nil, err
	}
	memory := cmp.Or(options.Memory, DefaultMemory)
	if memory < MinMemory {
		return nil, fmt.Errorf("an analysis needs at least %d MiB of memory", MinMemory/MiB)
	}
	var searched []int
	modes := make([]Mode, len(net.Modes))
	tasks := make([]task, len(net.Modes))
	for i, mode := range net.Modes {
		t := task{
			kernel:       kernel,
			step:         logic.Lower(mode),
			list:         cmp.Or(max(options.List, 0), DefaultList),
			memory:       memory.engines(),
			resultMemory: memory.results() / Memory(len(modes)),
		}
		t.progress = func(share float64) {
			if options.Progress != nil {
				options.Progress((float64(i) + share) / float64(len(modes)))
			}
		}
		if mode.CheckOrbit() == nil {
			t.declared = mode.Orbit
		}
		tasks[i] = t
		if method == Exhaustive {
			modes[i] = t.enumerate(ctx)
		}
		if method == Search || options.Method == Automatic && modes[i].StoppedBy == MemoryLimit {
			searched = append(searched, i)
		}
	}
	// A search takes one core. One that starts after the context has ended still gives its mode, as unfinished.
	parallel.Each(context.WithoutCancel(ctx), len(searched), nil, func(job int) error {
		i := searched[job]
		t, basins := tasks[i], modes[i].StoppedBy
		t.memory /= Memory(min(len(searched), runtime.GOMAXPROCS(0)))
		modes[i] = t.search(ctx)
		modes[i].BasinsStoppedBy = basins
		return nil
	})
	for i, t := range tasks {
		modes[i].Name = net.Modes[i].Name
		if !modes[i].Finished && options.List <= 0 {
			t.list = UnfinishedList
		}
		t.listStates(ctx, &modes[i])
	}
	for i, t := range tasks {
		if !options.Undisturbed {
			t.disturb(ctx, modes, i)
		}
	}
	if slices.ContainsFunc(modes, func(m Mode) bool { return m.StoppedBy == TimeLimit || m.StoppedBy == Interrupt }) {
		return modes, ctx.Err()
	}
	return modes, nil
}

// task is the analysis of one mode.
type task struct {
	kernel       bitslice.Kernel
	step         *logic.Circuit
	declared     []network.State // the declared orbit, if the mode generates it
	list         int             // as Options.List
	memory       Memory          // for its engine
	resultMemory Memory          // for each kind of result
	progress     func(share float64)
}

// listable is the most attractors that the task can list.
func (t task) listable() int {
	fit := int(resultSlack * t.resultMemory / stateBytes(t.step.Inputs))
	return min(t.list, max(fit, 1))
}

// listStates cuts a mode's list to length, and fills in the states of its attractors, which have only their first.
func (t task) listStates(ctx context.Context, mode *Mode) {
	mode.Attractors = mode.Attractors[:min(len(mode.Attractors), t.listable())]
	next := t.step.Evaluator()
	fit := int(t.resultMemory) / (t.step.Inputs + stringBytes)
	left := min(statesPerAttractor*t.list, max(fit, MaxDisturbedPeriod)) // states that may still be listed
	for i := range mode.Attractors {
		if mode.Finished && ctx.Err() != nil {
			mode.StoppedBy = stopOf(ctx)
			left = min(left, UnfinishedList)
		}
		a := &mode.Attractors[i]
		for ; len(a.States) < min(a.Period, t.list) && left > 0; left-- {
			a.States = append(a.States, next.State(a.States[len(a.States)-1]))
		}
	}
}
