package census

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
)

func checkSize(neurons, inputs int) error {
	if neurons < 1 || neurons > MaxNeurons {
		return fmt.Errorf("a census has 1 to %d neurons, not %d", MaxNeurons, neurons)
	}
	if most := min(MaxInputs, neurons); inputs < 1 || inputs > most {
		return fmt.Errorf("each of %s has 1 to %d inputs, not %d", prose.Count(neurons, "neuron"), most, inputs)
	}
	return nil
}

// maxWirings is the most choices of inputs and signs that Storing tries for a neuron. It bounds the time and the
// memory that go into listing the rules, before any network is measured.
const maxWirings = 1 << 18

// Storing returns the threshold networks that have an orbit, in which every neuron has exactly so many inputs. With
// three, they are the 3-1 networks. From may be empty.
func Storing(orbit, from []network.State, inputs int) (*Family, error) {
	if len(orbit) == 0 {
		return nil, errors.New("the orbit has no steps")
	}
	n := len(orbit[0])
	if err := checkSize(n, inputs); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(slices.Concat(orbit, from), func(s network.State) bool { return !s.Fits(n) }) {
		return nil, errors.New("every step needs a + or - for each neuron")
	}
	for t, step := range orbit {
		if first := slices.Index(orbit, step); first < t {
			return nil, fmt.Errorf("steps %d and %d are the same, and an orbit has each state once; remove one, or add a neuron that tells them apart", first+1, t+1)
		}
	}
	wirings := new(big.Int).Binomial(int64(n), int64(inputs)).Int64() << inputs
	if wirings > maxWirings {
		return nil, fmt.Errorf("%d inputs out of %d can be wired in %s ways, and the limit is %s; lower inputs",
			inputs, n, prose.Number(wirings), prose.Number(maxWirings))
	}
	choices := storingRules(orbit, inputs)
	size := big.NewInt(1)
	for i, rules := range choices {
		if len(rules) == 0 {
			return nil, fmt.Errorf("no network stores this orbit, as no rule of %s gives neuron %d its steps; try another number of inputs", prose.Count(inputs, "input"), i+1)
		}
		size.Mul(size, big.NewInt(int64(len(rules))))
	}
	f := &Family{Size: size, Classes: []string{"all"}, Stored: orbit, From: from, neurons: n}
	f.Description = fmt.Sprintf("networks of %s, with %s each, that store this orbit of %s",
		prose.Count(n, "neuron"), prose.Count(inputs, "input"), prose.Count(len(orbit), "step"))
	f.member = func(number uint64, random *rand.Rand, rules []rule) int {
		for i := len(rules) - 1; i >= 0; i-- {
			rules[i] = choices[i][digit(&number, random, len(choices[i]))]
		}
		return 0
	}
	return f, nil
}

// digit removes the lowest digit of a mixed-radix number, in base choices. If random is not nil, it draws one instead.
func digit(number *uint64, random *rand.Rand, choices int) int {
	if random != nil {
		return random.IntN(choices)
	}
	choice := *number % uint64(choices)
	*number /= uint64(choices)
	return int(choice)
}

// storingRules lists, for each neuron, every rule that gives it its part of the orbit.
func storingRules(orbit []network.State, inputs int) [][]rule {
	n := len(orbit[0])
	states := make([]uint32, len(orbit)+1)
	for t := range states {
		states[t] = uint32(orbit[t%len(orbit)].Bits())
	}
	lists := make([][]rule, n)
	var wire func(set, minus uint32, from int)
	wire = func(set, minus uint32, from int) {
		if bits.OnesCount32(set) < inputs {
			for j := from; j < n; j++ {
				wire(set|1<<j, minus, j+1)
				wire(set|1<<j, minus|1<<j, j+1)
			}
			return
		}
		for quorum := range inputs + 2 {
			fits := uint32(1)<<n - 1 // a bit for each neuron whose steps this rule gives
			for t := 0; t < len(orbit) && fits != 0; t++ {
				if bits.OnesCount32((states[t]^minus)&set) >= quorum {
					fits &= states[t+1]
				} else {
					fits &^= states[t+1]
				}
			}
			for ; fits != 0; fits &= fits - 1 {
				i := bits.TrailingZeros32(fits)
				lists[i] = append(lists[i], thresholdRule(set, minus, quorum))
			}
		}
	}
	wire(0, 0, 0)
	return lists
}

// Permutations returns the permutation networks: a ring of majority neurons with the same weights on their left
// neighbour, themselves and their right neighbour, in which neuron i takes the ring's output sigma(i). Each set of
// weights is three signs, and makes a class.
func Permutations(neurons int, weights []network.State) (*Family, error) {
	if err := checkSize(neurons, 3); err != nil {
		return nil, err
	}
	if len(weights) == 0 || slices.ContainsFunc(weights, func(w network.State) bool { return !w.Fits(3) }) {
		return nil, errors.New("a ring's weights are three signs, such as ++-")
	}
	f := &Family{Size: new(big.Int).MulRange(1, int64(neurons)), neurons: neurons}
	f.Size.Mul(f.Size, big.NewInt(int64(len(weights))))
	rings := make([][]rule, len(weights))
	for w, signs := range weights {
		f.Classes = append(f.Classes, "ring "+string(signs))
		for i := range neurons {
			var inputs, minus uint32
			for side := range 3 {
				neighbour := uint32(1) << ((i + neurons - 1 + side) % neurons)
				inputs |= neighbour
				if !signs.On(side) {
					minus |= neighbour
				}
			}
			rings[w] = append(rings[w], thresholdRule(inputs, minus, 2))
		}
	}
	on := prose.List(f.Classes)
	if len(weights) > 2 {
		on = fmt.Sprintf("%d rings", len(weights))
	}
	f.Description = fmt.Sprintf("permutation networks of %s, on %s", prose.Count(neurons, "neuron"), on)
	f.member = func(number uint64, random *rand.Rand, rules []rule) int {
		// The Lehmer code of sigma: the place of each output among those left. It numbers them in lexicographic order.
		var places [MaxNeurons]int
		for i := range neurons {
			places[neurons-1-i] = digit(&number, random, i+1)
		}
		class := int(number % uint64(len(rings))) // a sample takes the classes in turn
		copy(rules, rings[class])
		for i, place := range places[:neurons] {
			taken := rules[i+place]
			copy(rules[i+1:], rules[i:i+place])
			rules[i] = taken
		}
		return class
	}
	f.describe = func(class int, rules []rule) string {
		text := []byte("sigma")
		for _, r := range rules {
			text = strconv.AppendInt(append(text, ' '), int64(slices.Index(rings[class], r)+1), 10)
		}
		return string(text)
	}
	return f, nil
}

// Random returns the networks in which each neuron has so many distinct inputs, with a class for each such number. A
// neuron is any Boolean function of them or, if threshold is set, has any signs and any threshold that leaves it
// inconstant. The family can only be sampled, and takes its classes in turn.
func Random(neurons int, inputs []int, threshold bool) (*Family, error) {
	if len(inputs) == 0 {
		return nil, errors.New("no number of inputs was given")
	}
	f := &Family{neurons: neurons}
	for _, count := range inputs {
		if err := checkSize(neurons, count); err != nil {
			return nil, err
		}
		f.Classes = append(f.Classes, prose.Count(count, "input"))
	}
	kind := "Boolean"
	if threshold {
		kind = "threshold"
	}
	f.Description = fmt.Sprintf("random %s networks of %s, with %s each",
		kind, prose.Count(neurons, "neuron"), strings.Join(f.Classes, " or "))
	f.member = func(number uint64, random *rand.Rand, rules []rule) int {
		class := int(number % uint64(len(inputs)))
		count := inputs[class]
		for i := range rules {
			var set uint32
			for bits.OnesCount32(set) < count {
				set |= 1 << random.IntN(neurons)
			}
			if threshold {
				rules[i] = thresholdRule(set, set&random.Uint32(), 1+random.IntN(count))
			} else {
				rules[i] = rule{inputs: set, truth: random.Uint64() >> (64 - 1<<count), quorum: noQuorum}
			}
		}
		return class
	}
	return f, nil
}
