// Package nettest draws random networks for tests and benchmarks.
package nettest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/ashinami/network"
)

// Rand returns a generator that depends on the seed alone.
func Rand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Seeds returns how many seeds a test should try: all, or the fewer that suit go test -short.
func Seeds(all, short uint64) uint64 {
	if testing.Short() {
		return short
	}
	return all
}

// Rule returns a rule on distinct random neurons out of n, with random signs.
func Rule(r *rand.Rand, n, inputs, threshold int) network.Threshold {
	rule := network.Threshold{T: threshold}
	for _, neuron := range slices.Sorted(slices.Values(r.Perm(n)[:inputs])) {
		rule.Inputs = append(rule.Inputs, network.Input{Neuron: neuron, Weight: 2*r.IntN(2) - 1})
	}
	return rule
}

// Network returns a network of n neurons, whose rules come from the function.
func Network(n, modes int, rule func(neuron int) network.Rule) *network.Network {
	net := &network.Network{Name: "sample"}
	for i := range n {
		net.Neurons = append(net.Neurons, fmt.Sprint("n", i))
	}
	for m := range modes {
		mode := network.Mode{Name: fmt.Sprint("m", m)}
		for i := range n {
			mode.Rules = append(mode.Rules, rule(i))
		}
		net.Modes = append(net.Modes, mode)
	}
	return net
}

// Ternary returns a network whose neurons have up to a random number of inputs, and mostly central thresholds.
func Ternary(r *rand.Rand, n, modes int) *network.Network {
	most := 1 + r.IntN(n)
	return Network(n, modes, func(int) network.Rule {
		inputs := 1 + r.IntN(most)
		if r.IntN(8) == 0 { // now and then any threshold, even one that makes the rule constant
			return Rule(r, n, inputs-1, r.IntN(2*inputs+3)-inputs-1)
		}
		return Rule(r, n, inputs, r.IntN(2))
	})
}

// Boolean returns a one-mode network in which each node is a random function of so many others, as a sum of products.
func Boolean(r *rand.Rand, n, inputs int) *network.Network {
	return Network(n, 1, func(int) network.Rule {
		sources := r.Perm(n)[:inputs]
		sum := network.Formula{Op: network.AtLeast, N: 1}
		for row := range 1 << inputs {
			product := network.Formula{Op: network.AtLeast, N: inputs}
			for i, source := range sources {
				term := network.Formula{Op: network.Neuron, N: source}
				if row>>i&1 == 0 {
					term = term.Not()
				}
				product.Args = append(product.Args, term)
			}
			if r.IntN(2) == 0 {
				sum.Args = append(sum.Args, product)
			}
		}
		return sum
	})
}

// ThreeOne returns a one-mode 3-1 network whose thresholds are drawn from those given.
func ThreeOne(r *rand.Rand, n int, thresholds ...int) *network.Network {
	return Network(n, 1, func(int) network.Rule { return Rule(r, n, 3, thresholds[r.IntN(len(thresholds))]) })
}
