package design

import (
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
)

// problem is a spec and a kind of network, as the searches see them.
type problem struct {
	Kind
	cycles    [][]network.State // each gait's steps, without the hidden neurons
	forbidden [][]int           // sets of outputs that must never all be on
	switching int               // the steps allowed for a switch
	recovery  int               // the steps allowed for recovery, or unbounded
}

// unbounded is the bound on recovery that allows any.
const unbounded = -1

func newProblem(spec *gait.Spec, kind Kind) *problem {
	p := &problem{
		Kind:      kind,
		forbidden: spec.Forbidden(),
		switching: max(spec.Limits.SwitchWithin, 1),
		recovery:  unbounded,
	}
	if spec.Limits.RecoverWithin > 0 {
		p.recovery = spec.Limits.RecoverWithin
	}
	for _, g := range spec.Gaits {
		p.cycles = append(p.cycles, g.Cycle())
	}
	return p
}

func (p *problem) outputs() int { return len(p.cycles[0][0]) }

func (p *problem) neurons() int { return p.outputs() + p.Hidden }

func (p *problem) longestCycle() int {
	return len(slices.MaxFunc(p.cycles, func(a, b []network.State) int { return len(a) - len(b) }))
}

// takesOver reports whether a mode brings a state onto its orbit within the steps allowed for a switch.
func (p *problem) takesOver(mode network.Mode, state network.State) bool {
	for range p.switching {
		state = mode.Step(state)
	}
	return slices.Contains(mode.Orbit, state)
}

// groups divides the gaits into sets that have to be searched together. Without hidden neurons, each is on its own.
// With them all are one set, as a mode must take over from the hidden values that are chosen for the other gaits.
func (p *problem) groups() [][]int {
	if p.Hidden > 0 {
		return [][]int{indices(len(p.cycles))}
	}
	return slices.Collect(slices.Chunk(indices(len(p.cycles)), 1))
}

// indices returns 0 to n-1.
func indices(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// mapCycles returns a copy of the problem with each step replaced.
func (p *problem) mapCycles(replace func(cycle []network.State, step int) network.State) *problem {
	changed := *p
	changed.cycles = nil
	for _, cycle := range p.cycles {
		steps := make([]network.State, len(cycle))
		for t := range cycle {
			steps[t] = replace(cycle, t)
		}
		changed.cycles = append(changed.cycles, steps)
	}
	return &changed
}
