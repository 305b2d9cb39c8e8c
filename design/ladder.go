package design

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
)

// lutInputs is the most inputs that share a six-input LUT with a mode bit.
const lutInputs = 5

// paperKind is what a design is if it can be.
var paperKind = Kind{Neuron: gait.ThreeOne, Inputs: 3}

// mostHidden is the spec's limit on hidden neurons, or the limit on any network.
func mostHidden(spec *gait.Spec) int {
	most := network.MaxNeurons - len(spec.Outputs)
	if spec.Limits.MaxHidden != nil {
		return min(*spec.Limits.MaxHidden, most)
	}
	return most
}

// leastHidden is how many neurons it takes to tell apart the steps that have one posture.
func leastHidden(spec *gait.Spec) (least int) {
	for _, g := range spec.Gaits {
		repeats := map[network.State]uint{}
		for _, step := range g.Cycle() {
			least = max(least, bits.Len(repeats[step]))
			repeats[step]++
		}
	}
	return least
}

// ladder returns the kinds to try within the spec's limits, cheapest first: by hidden neurons, and then by inputs.
func ladder(spec *gait.Spec) (kinds []Kind) {
	limits, least, most := spec.Limits, leastHidden(spec), mostHidden(spec)
	clock := (newProblem(spec, paperKind).longestCycle() + 1) / 2 // enough for a square wave to start on every step
	counts := []int{least, least + 1, least + 2, least + 3, min(max(clock, least), most)}
	slices.Sort(counts)
	for _, hidden := range slices.Compact(counts) {
		if hidden < least || hidden > most {
			continue
		}
		neurons := len(spec.Outputs) + hidden
		inputs := min(cmp.Or(limits.MaxInputs, neurons), neurons)
		if inputs >= 3 {
			kinds = append(kinds, Kind{gait.ThreeOne, 3, hidden})
		}
		for _, width := range slices.Compact([]int{min(3, inputs), min(lutInputs, inputs), inputs}) {
			if limits.Neuron != gait.ThreeOne {
				kinds = append(kinds, Kind{gait.Ternary, width, hidden})
			}
		}
	}
	return kinds
}

// widest returns the kind that holds every network that the spec allows with so many hidden neurons.
func widest(spec *gait.Spec, hidden int) Kind {
	if spec.Limits.Neuron == gait.ThreeOne {
		return Kind{gait.ThreeOne, 3, hidden}
	}
	neurons := len(spec.Outputs) + hidden
	return Kind{gait.Ternary, min(cmp.Or(spec.Limits.MaxInputs, neurons), neurons), hidden}
}
