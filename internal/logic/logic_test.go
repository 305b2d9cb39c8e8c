package logic

import (
	"math/bits"
	"slices"
	"testing"

	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

// follow returns the value of a node of a diagram in a state.
func follow(d *Diagram, order []int, node int32, state uint64) bool {
	for level, input := range order {
		node = d.After(node, int32(level), int(state>>input&1))
	}
	return node == 1
}

func TestCircuitAndDiagramFollowTheRules(t *testing.T) {
	for seed := range uint64(48) {
		r, n := nettest.Rand(seed), 1+int(seed%8)
		mode := nettest.Ternary(r, n, 1).Modes[0]
		if seed%3 == 0 {
			mode = nettest.Boolean(r, n, min(n, 4)).Modes[0]
		}
		c, order := Lower(mode), r.Perm(n)
		next, diagram := c.Evaluator(), c.Diagram(order, 1<<20)
		for packed := range uint64(1) << n {
			state := network.FromBits(n, packed)
			want := mode.Step(state)
			if next.State(state) != want || next.Bits(packed) != want.Bits() {
				t.Fatalf("seed %d: the circuit takes %s to %s, want %s", seed, state, next.State(state), want)
			}
			for i, node := range diagram.Outputs {
				if follow(diagram, order, node, packed) != want.On(i) {
					t.Fatalf("seed %d: the diagram is wrong for neuron %d in %s", seed, i, state)
				}
			}
		}
	}
}

func TestCombinators(t *testing.T) {
	const n = 6
	c, x := New(n)
	check := func(name string, signal Signal, want func(state uint64) bool) {
		t.Helper()
		c.Outputs = []Signal{signal}
		evaluator := c.Evaluator()
		for state := range uint64(1) << n {
			if got := evaluator.Bits(state) == 1; got != want(state) {
				t.Fatalf("%s is %v in state %06b", name, got, state)
			}
		}
	}
	for k, signal := range c.Tally(x, n+1) {
		enough := func(state uint64) bool { return bits.OnesCount64(state) >= k }
		check("Tally", signal, enough)
		check("AtLeast", c.AtLeast(k, x), enough)
	}
	states := []network.State{"+--+-+", "------", "+--++-"}
	listed := func(state uint64) bool { return slices.Contains(states, network.FromBits(n, state)) }
	check("OneOf", c.OneOf(x, states), listed)
	check("Among", c.Among(x, Constants(states...)), listed)
	check("Differ", c.Differ(x[:3], x[3:]), func(state uint64) bool { return state&0b111 != state>>3 })
	check("AnySet", c.AnySet(x, [][]int{{0, 1}, {5}}), func(state uint64) bool {
		return state&0b11 == 0b11 || state>>5 == 1
	})
}
