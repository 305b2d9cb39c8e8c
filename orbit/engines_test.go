package orbit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
)

// signature lists period:basin for each attractor, or periods alone, in sorted order.
func signature(mode Mode, basins bool) (all []string) {
	for _, a := range mode.Attractors {
		if all = append(all, fmt.Sprint(a.Period)); basins {
			all[len(all)-1] += fmt.Sprint(":", a.Basin)
		}
	}
	slices.Sort(all)
	return all
}

func TestOutsideAnswers(t *testing.T) {
	for _, table := range tooltest.Cases(t, "bnet/*/expected.tsv") {
		data, err := os.ReadFile(table)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
			cells := strings.Split(line, "\t")
			answer := cells[len(cells)-1]
			net, err := network.Load(filepath.Join(filepath.Dir(table), cells[0]))
			if lines, isError := strings.CutPrefix(answer, "error naming line"); isError || err != nil {
				if numbers := strings.Fields(lines); err == nil || !isError || !strings.Contains(err.Error(), ":"+numbers[len(numbers)-1]+":") {
					t.Errorf("%s: got %v, want %s", cells[0], err, answer)
				}
				continue
			}
			mode := analyze(t, net, Options{})[0]
			if got := signature(mode, strings.Contains(answer, ":")); !mode.Complete() || !slices.Equal(got, slices.Sorted(strings.FieldsSeq(answer))) {
				t.Errorf("%s: got %v", cells[0], got)
			}
		}
	}
}

func TestSearchMatchesExhaustive(t *testing.T) {
	for seed := range uint64(240) {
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

func TestStrayBySATMatchesExhaustive(t *testing.T) {
	proven := 0
	for seed := range uint64(12) {
		net := nettest.ThreeOne(nettest.Rand(seed), sweepNeurons+2, -4, -2, 0, 2, 2)
		analysis, mode := analyze(t, net, Options{})[0], net.Modes[0]
		mode.Orbit = analysis.Gait().States
		for steps := analysis.Gait().MaxTransient - 1; steps <= analysis.Gait().MaxTransient; steps++ {
			stray, err := Counterexample(t.Context(), mode, steps)
			if holds := analysis.Count == 1 && steps == analysis.Gait().MaxTransient; err != nil || holds != (stray == "") {
				t.Fatalf("seed %d, %d steps: got %q, %v", seed, steps, stray, err)
			} else if holds {
				proven++
				continue
			}
			for range steps {
				stray = mode.Step(stray)
			}
			if slices.Contains(mode.Orbit, stray) {
				t.Fatalf("seed %d: the counterexample reaches the orbit", seed)
			}
		}
	}
	if proven == 0 {
		t.Error("no claim was true")
	}
}

// hostile returns a network whose paths do not merge, or merge only at the end of a long one.
func hostile(t testing.TB, shape string, n int) *network.Network {
	var text strings.Builder
	xor := func(a, b string) string { return fmt.Sprintf("sumis(%s, %s, 1)", a, b) }
	lower := func(i int) (all string) {
		for j := range i {
			all += fmt.Sprintf("x%d & ", j)
		}
		return all + "1"
	}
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
			rule = xor(rule, fmt.Sprint("x", map[int]int{17: 13, 20: 16, 28: 24, 31: 27, 33: 19}[n]))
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

func TestHostileShapes(t *testing.T) {
	const n = 20
	for shape, want := range map[string][3]int{ // attractors, and the first one's period and transient
		"identity": {1 << n, 1, 0}, "counter": {1, 1 << n, 0}, "lfsr": {2, 1<<n - 1, 0}, "rotation": {52488, n, 0}, "saturating": {1, 1, 1<<n - 1},
	} {
		mode := analyze(t, hostile(t, shape, n), Options{List: 100})[0]
		if got := [3]int{int(mode.Count), mode.Gait().Period, mode.Gait().MaxTransient}; got != want || mode.Complete() != (want[0] <= 100) {
			t.Errorf("%s: got %v, want %v", shape, got, want)
		}
	}
}

func TestElectionMatchesTheTable(t *testing.T) {
	for _, shape := range []string{"identity", "counter", "lfsr", "rotation", "twisted"} {
		s := survey{task: task{step: logic.Lower(hostile(t, shape, 17).Modes[0]), list: 300, memory: DefaultMemory, room: DefaultMemory, progress: func(float64) {}}, pinned: none}
		for _, s.kernel = range bitslice.Kernels() {
			want, _ := s.tabulate(t.Context())
			got, err := s.elect(t.Context())
			if err != nil || !s.isPermutation(t.Context()) || got.count != want.count || !reflect.DeepEqual(got.best(), want.best()) {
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
	if mode := analyze(t, hostile(t, "identity", 50), Options{List: 10})[0]; mode.Finished || len(mode.Attractors) != 10 {
		t.Errorf("2^50 fixed points: got %+v", mode)
	}
}

func BenchmarkHostile(b *testing.B) {
	for _, shape := range []string{"identity", "counter", "lfsr", "rotation", "twisted"} {
		b.Run(shape, func(b *testing.B) {
			b.ReportAllocs()
			for net := hostile(b, shape, 28); b.Loop(); {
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
		{expired, hostile(t, "counter", 30), Options{}, TimeLimit},
		{t.Context(), chaotic, Options{Memory: MinMemory}, MemoryLimit},
		{t.Context(), hostile(t, "saturating", 24), Options{Method: Exhaustive, Memory: MinMemory}, MemoryLimit},
		{t.Context(), hostile(t, "identity", 50), Options{List: 10}, ListLimit},
	} {
		modes, err := Analyze(c.ctx, c.net, c.options)
		if modes[0].Finished || modes[0].StoppedBy != c.want || (err != nil) != (c.want == TimeLimit) {
			t.Errorf("got %q and %v, want %s", modes[0].StoppedBy, err, c.want)
		}
	}
	if mode := analyze(t, hostile(t, "identity", 50), Options{})[0]; mode.Count <= DefaultList || len(mode.Attractors) != UnfinishedList {
		t.Errorf("of %d orbits that were found, %d are listed", mode.Count, len(mode.Attractors))
	}
}

// The counter takes 2^16 - 1 steps from all off, far more than a circuit within the limit can have.
func TestRefuteGoesPastLongTransients(t *testing.T) {
	const n, longest = 16, 1<<16 - 1
	mode, start := hostile(t, "saturating", n).Modes[0], network.AllOff(n)
	var err error
	if mode.Orbit, err = Follow(t.Context(), mode, start, MinMemory); err != nil || !slices.Equal(mode.Orbit, []network.State{network.FromBits(n, longest)}) {
		t.Fatalf("got %v, %v", mode.Orbit, err)
	}
	for _, steps := range []int{0, 300, longest - 1, longest, 1 << 40} {
		state, err := Refute(t.Context(), mode, steps, MinMemory, start)
		if err != nil || (state == "") != (steps >= longest) || state != "" && longest-int(state.Bits()) <= steps {
			t.Errorf("%d steps give %q, %v", steps, state, err)
		}
	}
}

// With one node that is always off, 2^23 fixed points take the table more than one pass.
func TestTheTableTakesManyCycles(t *testing.T) {
	net := hostile(t, "identity", 24)
	net.Modes[0].Rules[0] = network.Constant(false)
	net.Modes[0].Orbit = []network.State{network.FromBits(24, 1<<24-2)}
	mode := analyze(t, net, Options{List: 3})[0]
	for i, want := range []uint64{1<<24 - 2, 0, 2} {
		if a := mode.Attractors[i]; mode.Count != 1<<23 || a.States[0].Bits() != want || !slices.Equal(a.Transients, []uint64{1, 1}) {
			t.Errorf("orbit %d of %d is %+v", i, mode.Count, a)
		}
	}
}
