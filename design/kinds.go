package design

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
)

// Kind is a family of networks.
type Kind struct {
	Neuron gait.Neuron
	// Inputs is the most that a neuron has.
	Inputs int
	Hidden int
}

// String reads as in "ternary neurons of up to 5 inputs, with 1 hidden".
func (k Kind) String() string {
	text := "3-1 neurons"
	if k.Neuron == gait.Ternary {
		text = "ternary neurons of up to " + prose.Count(k.Inputs, "input")
	}
	if k.Hidden > 0 {
		return fmt.Sprintf("%s, with %d hidden", text, k.Hidden)
	}
	return text + ", with none hidden"
}

// lutInputs is the most inputs that share a six-input LUT with a mode bit.
const lutInputs = 5

// paperKind is the kind in Anzai (2021): 3-1 neurons, with none hidden. It is the cheapest, and so the first choice.
var paperKind = Kind{Neuron: gait.ThreeOne, Inputs: 3}

// mostHidden is the spec's limit on hidden neurons, or the limit on any network.
func mostHidden(spec *gait.Spec) int {
	most := network.MaxNeurons - len(spec.Outputs)
	if spec.Limits.MaxHidden != nil {
		return min(*spec.Limits.MaxHidden, most)
	}
	return most
}

// leastHidden is a lower bound on hidden neurons: k steps of a gait with the same outputs need log2(k) to tell them
// apart.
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

// kindsToTry returns the kinds to try within the spec's limits, cheapest first: by hidden neurons, and then by inputs.
func kindsToTry(spec *gait.Spec) (kinds []Kind) {
	limits, least, most := spec.Limits, leastHidden(spec), mostHidden(spec)
	clock := (newProblem(spec, paperKind).longestCycle() + 1) / 2 // enough for a square wave to start on every step
	// Each count takes a share of the budget, so only the least few are tried before the one that suits withClock.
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

// widest returns the kind that holds every network that the spec allows with the given number of hidden neurons.
func widest(spec *gait.Spec, hidden int) Kind {
	if spec.Limits.Neuron == gait.ThreeOne {
		return Kind{gait.ThreeOne, 3, hidden}
	}
	neurons := len(spec.Outputs) + hidden
	return Kind{gait.Ternary, min(cmp.Or(spec.Limits.MaxInputs, neurons), neurons), hidden}
}
