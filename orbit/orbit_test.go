package orbit

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

func TestPaperNetworks(t *testing.T) {
	net, err := network.Load("../examples/anzai.json")
	if err != nil {
		t.Fatal(err)
	}
	const c1, c2, c5, c8 = "-+-+-+", "+-+-+-", "--+-+-", "-+---+"
	modes := analyze(t, net, Options{})
	for i, want := range []struct {
		transient int
		landings  []network.State
	}{{3, []network.State{c1, c1, c1, c2, c2, c2}}, {5, []network.State{c8, c5}}} {
		mode := modes[i]
		gait := mode.Gait()
		stored := slices.Equal(gait.States, net.Modes[i].Orbit)
		if !stored || mode.Count != 1 || gait.Basin != 64 || gait.MaxTransient != want.transient {
			t.Errorf("%s: got %+v", mode.Name, mode.Attractors)
		}
		for j, landing := range mode.Switches[0].Landings {
			if landing.Next != want.landings[j] || landing.Steps != 1 {
				t.Errorf("%s: got %+v, want a landing on %s", mode.Name, landing, want.landings[j])
			}
		}
	}
}

// newEnumeration returns the exhaustive analysis of a network's first mode, with no kernel chosen yet.
func newEnumeration(net *network.Network, list int) enumeration {
	t := task{
		step:         logic.Lower(net.Modes[0]),
		list:         list,
		memory:       DefaultMemory,
		resultMemory: DefaultMemory,
		progress:     func(float64) {},
	}
	return enumeration{task: t, declaredLeast: none}
}

func TestEnginesMatchThePlainMethod(t *testing.T) {
	largest := 19
	if testing.Short() {
		largest = minImageNeurons
	}
	imaged := 0 // how many runs of the image engine had enough memory
	for n := 1; n <= largest; n++ {
		for seed := range uint64(6) {
			r := nettest.Rand(seed<<8 | uint64(n))
			net := nettest.Ternary(r, n, 1)
			if n >= 3 && seed%2 == 0 {
				net = nettest.ThreeOne(r, n, 0)
			}
			s := newEnumeration(net, 1<<n)
			want := s.newShortlist()
			for _, c := range plainCycles(net.Modes[0]) {
				want.add(c)
			}
			for _, s.kernel = range bitslice.Kernels() {
				got, err := s.byTable(t.Context())
				if err != nil || got.count != want.count || !reflect.DeepEqual(got.best(), want.best()) {
					t.Fatalf("table on %s, n=%d seed=%d: got %v, %v; want %v", s.kernel.Name, n, seed, got, err, want)
				}
				if n < minImageNeurons {
					continue
				}
				plan := cachePerCore
				if seed == 1 {
					plan = oneLargeCache
				}
				got, err = s.byImage(t.Context(), plan)
				if err == ErrMemory {
					continue
				}
				imaged++
				if err != nil || !reflect.DeepEqual(got.best(), want.best()) {
					t.Fatalf("image on %s, n=%d seed=%d: got %v, %v; want %v", s.kernel.Name, n, seed, got, err, want)
				}
			}
		}
	}
	if runs := 6 * (largest - minImageNeurons + 1) * len(bitslice.Kernels()); imaged < runs/2 {
		t.Errorf("the image engine took only %d of the networks", imaged)
	}
}

func copying(n int, source func(neuron int) int) *network.Network {
	return nettest.Network(n, 1, func(i int) network.Rule {
		return network.Threshold{Inputs: []network.Input{{Neuron: source(i), Weight: 1}}}
	})
}

func TestCountsStayExactWhenTheListIsCut(t *testing.T) {
	const n = 17
	identity := copying(n, func(i int) int { return i })
	declared := network.FromBits(n, 99999)
	identity.Modes[0].Orbit = []network.State{declared}
	mode := analyze(t, identity, Options{List: 5})[0]
	if mode.Count != 1<<n || mode.Complete() || len(mode.Attractors) != 5 || mode.Gait().States[0] != declared {
		t.Errorf("identity: got %+v", mode)
	}
	// A rotation of a prime number of neurons has two fixed points, and every other state has the full period.
	mode = analyze(t, copying(n, func(i int) int { return (i + 1) % n }), Options{List: 5})[0]
	if gait := mode.Gait(); mode.Count != 2+(1<<n-2)/n || gait.Period != n || len(gait.States) != 5 {
		t.Errorf("rotation: got %+v", mode)
	}
}

func TestShiftRegister(t *testing.T) {
	// Neuron 0 keeps its value and hands it down, so the transient is the length of the register.
	const n = 24
	mode := analyze(t, copying(n, func(i int) int { return max(i-1, 0) }), Options{})[0]
	for _, a := range mode.Attractors {
		if mode.Count != 2 || a.Basin != 1<<(n-1) || a.MaxTransient != n-1 || a.Direct() != 2 {
			t.Errorf("got %+v", a)
		}
	}
}

func TestDisturbancesAndCounterexamplesMatchWalking(t *testing.T) {
	for seed := range uint64(200) {
		n := 1 + int(seed%9)
		net := nettest.Ternary(nettest.Rand(seed), n, 2)
		modes := analyze(t, net, Options{})
		mode, gait := net.Modes[0], modes[0].Gait().States
		walk := func(s network.State) int {
			for steps := range 1 << n {
				if slices.Contains(gait, s) {
					return steps
				}
				s = mode.Step(s)
			}
			return Never
		}
		for step, flips := range modes[0].Flips {
			for i, got := range flips {
				if want := walk(gait[step].Flip(i)); got != want {
					t.Fatalf("seed %d: flipping %d of %s takes %d steps, want %d", seed, i, gait[step], got, want)
				}
			}
		}
		for step, got := range modes[0].Switches[0].Landings {
			from := modes[1].Gait().States[step]
			if want := (Landing{from, mode.Step(from), walk(from)}); got != want {
				t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
			}
		}
		mode.Orbit = gait
		for steps := range 5 {
			counterexample, err := Counterexample(t.Context(), mode, steps)
			holds := modes[0].Count == 1 && modes[0].Gait().MaxTransient <= steps
			if err != nil || holds != (counterexample == "") {
				t.Fatalf("seed %d: the counterexample for %d steps is %q, %v", seed, steps, counterexample, err)
			}
			if !holds && walk(counterexample) != Never && walk(counterexample) <= steps {
				t.Fatalf("seed %d: %s reaches the gait within %d steps", seed, counterexample, steps)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyze(ctx, nettest.ThreeOne(nettest.Rand(1), 30, 0), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	noRules := &network.Network{Neurons: []string{"a"}, Modes: []network.Mode{{}}}
	if _, err := Analyze(t.Context(), noRules, Options{}); err == nil {
		t.Error("a mode without rules was accepted")
	}
}
