package design

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// truthTables returns every function of a kind of neuron on n ≤ 5 others, with a bit for each state.
func truthTables(n int, kind Kind) (tables []uint32) {
	var extend func(rule network.Threshold, j int)
	extend = func(rule network.Threshold, j int) {
		if j < n {
			extend(rule, j+1)
			for _, weight := range []int{-1, 1} {
				inputs := append(slices.Clip(rule.Inputs), network.Input{Neuron: j, Weight: weight})
				extend(network.Threshold{Inputs: inputs}, j+1)
			}
			return
		}
		if len(rule.Inputs) > kind.Inputs || kind.Neuron != gait.Ternary && len(rule.Inputs) != 3 {
			return
		}
		for rule.T = -n; rule.T <= n+1; rule.T++ {
			var table uint32
			for s := range uint64(1) << n {
				if rule.Fires(network.FromBits(n, s)) {
					table |= 1 << s
				}
			}
			tables = append(tables, table)
		}
	}
	extend(network.Threshold{}, 0)
	slices.Sort(tables)
	return slices.Compact(tables)
}

// bruteForce returns the least recovery of any network for gait g, or -1 if there is none. It gives up on too many.
func bruteForce(spec *gait.Spec, g int, tables []uint32) (best int, tried bool) {
	n, cycle := len(spec.Outputs), spec.Gaits[g].Cycle()
	choices, total := make([][]uint32, n), 1
	for i := range choices {
		choices[i] = slices.DeleteFunc(slices.Clone(tables), func(table uint32) bool {
			for t, s := range cycle {
				if (table>>s.Bits()&1 == 1) != cycle[(t+1)%len(cycle)].On(i) {
					return true
				}
			}
			return false
		})
		total *= len(choices[i])
	}
	if total > 100_000 {
		return 0, false
	}
	var onGait, switching uint32
	for other, each := range spec.Gaits {
		for _, s := range each.Steps {
			switching |= 1 << s.Bits()
			if other == g {
				onGait |= 1 << s.Bits()
			}
		}
	}
	best = -1
networks:
	for number := range total {
		var next [32]uint32
		for i, rest := 0, number; i < n; i, rest = i+1, rest/len(choices[i]) {
			for s := range 1 << n {
				next[s] |= choices[i][rest%len(choices[i])] >> s & 1 << i
			}
		}
		for s, to := range next[:1<<n] {
			unsafe := slices.ContainsFunc(spec.NeverTogether, func(set []int) bool {
				return to>>set[0]&(to>>set[1])&1 == 1
			})
			if unsafe || switching>>s&1 == 1 && onGait>>to&1 == 0 {
				continue networks
			}
		}
		for steps, reached := 0, onGait; steps < 1<<n && (best < 0 || steps < best); steps++ {
			if bits.OnesCount32(reached) == 1<<n {
				best = steps
			}
			before := reached
			for s, to := range next[:1<<n] {
				reached |= before >> to & 1 << s
			}
		}
	}
	return best, true
}

// drawGait returns the longest cycle of a few random networks, so that it can often be stored.
func drawGait(r *rand.Rand, n int) (g gait.Gait) {
	for range 1 + r.IntN(30) {
		mode := nettest.ThreeOne(r, n, -2, 0, 0, 2).Modes[0]
		path := []network.State{network.FromBits(n, r.Uint64())}
		for !slices.Contains(path, mode.Step(path[len(path)-1])) {
			path = append(path, mode.Step(path[len(path)-1]))
		}
		if cycle := path[slices.Index(path, mode.Step(path[len(path)-1])):]; len(cycle) > len(g.Steps) {
			g.Steps = cycle
		}
	}
	return g
}

// threeOneSpec returns a spec with n outputs and no gaits yet, which allows only 3-1 neurons with none hidden.
func threeOneSpec(n int) *gait.Spec {
	return &gait.Spec{
		Outputs: nettest.Network(n, 0, nil).Neurons,
		Limits:  gait.Limits{Neuron: gait.ThreeOne, MaxHidden: new(0)},
	}
}

func TestOptimalAndImpossibleAgreeWithBruteForce(t *testing.T) {
	outcomes := map[bool]int{}
	seeds := nettest.Seeds(300, 60)
specs:
	for seed := range seeds {
		r, n := nettest.Rand(seed), 3+int(seed%3)
		spec := threeOneSpec(n)
		for range 1 + r.IntN(2) {
			spec.Gaits = append(spec.Gaits, drawGait(r, n))
		}
		if r.IntN(4) == 0 {
			spec.NeverTogether = [][]int{r.Perm(n)[:2]}
		}
		if seed%4 == 0 {
			spec.Limits.Neuron, spec.Limits.MaxInputs = gait.Ternary, 2+r.IntN(3)
		}
		result, err := Design(t.Context(), spec, Options{})
		unmet, impossible := errors.AsType[*Unmet](err)
		kind := widest(spec, 0)
		if err == nil {
			kind = result.Kind
		} else if !impossible || !unmet.Proven {
			t.Fatalf("seed %d: %v", seed, err)
		}
		var want []Recovery
		for g := range spec.Gaits {
			best, tried := bruteForce(spec, g, truthTables(n, kind))
			if !tried {
				continue specs
			}
			want = append(want, Recovery{best, best})
		}
		outcomes[impossible]++
		wantImpossible := slices.Contains(want, Recovery{-1, -1})
		if impossible != wantImpossible || !impossible && !slices.Equal(result.Recoveries, want) {
			t.Fatalf("seed %d: got %+v, %v; want %v", seed, result, err, want)
		}
	}
	if least := int(seeds / 10); outcomes[true] < least || outcomes[false] < least {
		t.Errorf("too few of one outcome: %v", outcomes)
	}
}

// The construction must hold for repeated postures, and for forbidden sets whose every pair is wanted.
func TestConstructionAlwaysWorks(t *testing.T) {
	for seed := range uint64(60) {
		r, n := nettest.Rand(seed), 1+int(seed%6)
		spec := &gait.Spec{Outputs: nettest.Network(n, 0, nil).Neurons}
		for range 1 + r.IntN(3) {
			var g gait.Gait
			for range 1 + r.IntN(7) {
				on := r.Perm(n)[:min(r.IntN(2)+1, n-r.IntN(2))]
				g.Steps = append(g.Steps, network.NewState(n, func(i int) bool { return slices.Contains(on, i) }))
			}
			spec.Gaits = append(spec.Gaits, g)
		}
		for range max(n-2, 0) * 3 {
			spec.NeverTogether = append(spec.NeverTogether, r.Perm(n)[:3])
		}
		if seed == 0 {
			spec = parse(t, "outputs: [a, b, c]\ngaits: {g: [000, 110, 011, 101]}\nnever_together: [[a, b, c]]")
		}
		found, kind := constructedSolution(t.Context(), spec)
		if found == nil {
			t.Fatalf("seed %d: no design", seed)
		}
		d := designer{spec: spec, options: Options{Effort: 1e-6}}
		result, err := d.finish(t.Context(), outcome{found: found, kind: kind})
		if err != nil || slices.ContainsFunc(result.Recoveries, func(r Recovery) bool { return r.Steps > 2 }) {
			t.Fatalf("seed %d: got %+v, %v", seed, result, err)
		}
	}
}

// BenchmarkRandomOrbits designs fresh orbits that a 3-1 network can store, and reports the mean recovery.
func BenchmarkRandomOrbits(b *testing.B) {
	for n, period := range map[int]int{12: 7, 16: 8, 20: 9, 24: 10} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r, steps := nettest.Rand(rand.Uint64()), 0
			for b.Loop() {
				spec := threeOneSpec(n)
				spec.Gaits = make([]gait.Gait, 1)
				for storable := false; !storable; {
					spec.Gaits[0].Steps = nil
					for range period {
						spec.Gaits[0].Steps = append(spec.Gaits[0].Steps, network.FromBits(n, r.Uint64()))
					}
					lists, _ := candidates(paperKind, spec.Gaits[0].Steps, r, new(sat.Budget))
					storable = !slices.ContainsFunc(lists, func(list []candidate) bool { return len(list) == 0 })
				}
				steps += mustDesign(b, spec).Recoveries[0].Steps
			}
			b.ReportMetric(float64(steps)/float64(b.N), "recovery")
		})
	}
}
