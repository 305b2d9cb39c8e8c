package orbit

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

func TestSearchMatchesExhaustive(t *testing.T) {
	for seed := range nettest.Seeds(240, 30) {
		r, n := nettest.Rand(seed), 1+int(seed%20)
		net := nettest.Boolean(r, n, min(1+r.IntN(5), n, 45/n))
		if seed%3 == 0 {
			net = nettest.Ternary(r, min(n, 12), 1)
		}
		cycles := func(method Method) (all []string) {
			mode := analyze(t, net, Options{Method: method})[0]
			for _, a := range mode.Attractors {
				if net.Modes[0].Step(a.States[a.Period-1]) != a.States[0] || !mode.Complete() {
					t.Fatalf("seed %d: %s gives %v, which is no cycle or not complete", seed, method, a)
				}
				all = append(all, fmt.Sprint(slices.Min(a.States), a.Period))
			}
			return slices.Sorted(slices.Values(all))
		}
		if got, want := cycles(Search), cycles(Exhaustive); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestCounterexampleBySATMatchesExhaustive(t *testing.T) {
	proven := 0
	for seed := range uint64(12) {
		net := nettest.ThreeOne(nettest.Rand(seed), tryAllNeurons+2, -4, -2, 0, 2, 2)
		analysis, mode := analyze(t, net, Options{})[0], net.Modes[0]
		mode.Orbit = analysis.Gait().States
		for steps := analysis.Gait().MaxTransient - 1; steps <= analysis.Gait().MaxTransient; steps++ {
			counterexample, err := Counterexample(t.Context(), mode, steps)
			holds := analysis.Count == 1 && steps == analysis.Gait().MaxTransient
			if err != nil || holds != (counterexample == "") {
				t.Fatalf("seed %d, %d steps: got %q, %v", seed, steps, counterexample, err)
			}
			if holds {
				proven++
				continue
			}
			for range steps {
				counterexample = mode.Step(counterexample)
			}
			if slices.Contains(mode.Orbit, counterexample) {
				t.Fatalf("seed %d: the counterexample reaches the orbit", seed)
			}
		}
	}
	if proven == 0 {
		t.Error("no claim was true")
	}
}

// worstCase returns a network whose paths do not merge, or merge only at the end of a long one.
func worstCase(t testing.TB, shape string, n int) *network.Network {
	var text strings.Builder
	xor := func(a, b string) string { return fmt.Sprintf("sumis(%s, %s, 1)", a, b) }
	lower := func(i int) (all string) {
		for j := range i {
			all += fmt.Sprintf("x%d & ", j)
		}
		return all + "1"
	}
	taps := map[int]int{17: 13, 20: 16, 28: 24, 31: 27, 33: 19} // by size, for an LFSR of the longest period
	for i := range n {
		self, rule := fmt.Sprint("x", i), fmt.Sprint("x", (i+n-1)%n)
		switch {
		case shape == "identity":
			rule = self
		case shape == "counter":
			rule = xor(self, lower(i))
		case shape == "saturating":
			rule = xor(self, lower(i)) + " | " + lower(n)
		case shape == "lfsr" && i == 0:
			rule = xor(rule, fmt.Sprint("x", taps[n]))
		case shape == "twisted" && i > 1: // a permutation with cycles of many lengths
			rule = xor(rule, fmt.Sprintf("x%d & !x%d", i-2, (i-2)/3))
		}
		fmt.Fprintf(&text, "%s, %s\n", self, rule)
	}
	net, err := network.Parse("n.bnet", []byte(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	return net
}

func TestWorstCaseShapes(t *testing.T) {
	const n = 20
	for shape, want := range map[string][3]int{ // attractors, and the first one's period and transient
		"identity":   {1 << n, 1, 0},
		"counter":    {1, 1 << n, 0},
		"lfsr":       {2, 1<<n - 1, 0},
		"rotation":   {52488, n, 0},
		"saturating": {1, 1, 1<<n - 1},
	} {
		if testing.Short() && shape == "saturating" { // a million steps, one at a time
			continue
		}
		mode := analyze(t, worstCase(t, shape, n), Options{List: 100})[0]
		got := [3]int{int(mode.Count), mode.Gait().Period, mode.Gait().MaxTransient}
		if got != want || mode.Complete() != (want[0] <= 100) {
			t.Errorf("%s: got %v, want %v", shape, got, want)
		}
	}
}

func TestPermutationEngineMatchesTheTable(t *testing.T) {
	for _, shape := range []string{"identity", "counter", "lfsr", "rotation", "twisted"} {
		s := newEnumeration(worstCase(t, shape, 17), 300)
		for _, s.kernel = range bitslice.Kernels() {
			want, _ := s.byTable(t.Context())
			got, err := s.byPermutation(t.Context())
			same := got.count == want.count && reflect.DeepEqual(got.best(), want.best())
			if err != nil || !same || !s.isPermutation(t.Context()) {
				t.Errorf("%s on %s: got %d cycles, %v; want %d", shape, s.kernel.Name, got.count, err, want.count)
			}
		}
	}
}

func TestStoppingKeepsWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	net := nettest.Boolean(nettest.Rand(1), 28, 3)
	modes, err := Analyze(ctx, net, Options{Progress: func(share float64) {
		if share > 0.05 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || modes[0].Finished || modes[0].Count == 0 || modes[0].Gait().Basin != 0 {
		t.Errorf("got %+v, %v", modes, err)
	}
	mode := analyze(t, worstCase(t, "identity", 50), Options{List: 10})[0]
	if mode.Finished || len(mode.Attractors) != 10 {
		t.Errorf("2^50 fixed points: got %+v", mode)
	}
}

func BenchmarkWorstCase(b *testing.B) {
	for _, shape := range []string{"identity", "counter", "lfsr", "rotation", "twisted"} {
		b.Run(shape, func(b *testing.B) {
			b.ReportAllocs()
			for net := worstCase(b, shape, 28); b.Loop(); {
				analyze(b, net, Options{})
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N<<28), "ns/state")
		})
	}
}

func TestEveryStopHasItsReason(t *testing.T) {
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	chaotic := nettest.Boolean(nettest.Rand(2), 200, 4)
	for _, c := range []struct {
		ctx     context.Context
		net     *network.Network
		options Options
		want    Stop
	}{
		{expired, chaotic, Options{}, TimeLimit},
		{expired, worstCase(t, "counter", 30), Options{}, TimeLimit},
		{t.Context(), chaotic, Options{Memory: MinMemory}, MemoryLimit},
		{t.Context(), worstCase(t, "saturating", 24), Options{Method: Exhaustive, Memory: MinMemory}, MemoryLimit},
		{t.Context(), worstCase(t, "identity", 50), Options{List: 10}, ListLimit},
	} {
		if testing.Short() && c.options.Method == Exhaustive { // it fills every cache before it gives up
			continue
		}
		modes, err := Analyze(c.ctx, c.net, c.options)
		if modes[0].Finished || modes[0].StoppedBy != c.want || (err != nil) != (c.want == TimeLimit) {
			t.Errorf("got %q and %v, want %s", modes[0].StoppedBy, err, c.want)
		}
	}
	if testing.Short() {
		return
	}
	mode := analyze(t, worstCase(t, "identity", 50), Options{})[0]
	if mode.Count <= DefaultList || len(mode.Attractors) != UnfinishedList {
		t.Errorf("of %d orbits that were found, %d are listed", mode.Count, len(mode.Attractors))
	}
}

// The counter takes 2^16 - 1 steps from all off, far more than a circuit within the limit can have.
func TestRefuteGoesPastLongTransients(t *testing.T) {
	const n, longest = 16, 1<<16 - 1
	mode, start := worstCase(t, "saturating", n).Modes[0], network.AllOff(n)
	orbit, err := Follow(t.Context(), mode, start, MinMemory)
	if err != nil || !slices.Equal(orbit, []network.State{network.FromBits(n, longest)}) {
		t.Fatalf("got %v, %v", orbit, err)
	}
	mode.Orbit = orbit
	for _, steps := range []int{0, 300, longest - 1, longest, 1 << 40} {
		state, err := Refute(t.Context(), mode, steps, MinMemory, start)
		if err != nil || (state == "") != (steps >= longest) || state != "" && longest-int(state.Bits()) <= steps {
			t.Errorf("%d steps give %q, %v", steps, state, err)
		}
	}
}

// With one node that is always off, 2^23 fixed points take the table more than one pass.
func TestTheTableTakesManyCycles(t *testing.T) {
	if testing.Short() {
		t.Skip("more than one pass takes seconds")
	}
	net := worstCase(t, "identity", 24)
	net.Modes[0].Rules[0] = network.Constant(false)
	net.Modes[0].Orbit = []network.State{network.FromBits(24, 1<<24-2)}
	mode := analyze(t, net, Options{List: 3})[0]
	for i, want := range []uint64{1<<24 - 2, 0, 2} {
		a := mode.Attractors[i]
		if mode.Count != 1<<23 || a.States[0].Bits() != want || !slices.Equal(a.Transients, []uint64{1, 1}) {
			t.Errorf("orbit %d of %d is %+v", i, mode.Count, a)
		}
	}
}
