package census

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/ashinami/network"
)

var (
	tripod = []network.State{"-+-+-+", "+-+-+-"}
	ripple = []network.State{"+----+", "+---+-", "--+-+-", "--++--", "-+-+--", "-+---+"}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(c *Census, each func(*Visit) error) *Tally {
	return must(c.Run(context.Background(), 0, must(c.Networks()), each))
}

// counts is the networks, those that switch smoothly, that attract all states, that do both, and that then
// recover in 2 steps.
type counts [5]uint64

var rippleCounts = counts{262_144, 57_600, 88_992, 26_490, 176}

func censusCounts() counts {
	family := must(Storing(ripple, tripod, 3))
	tally := run(&Census{Family: family, Keep: 5, Order: []Measure{Smooth, Basin, Transient}}, nil)
	all, smooth := tally.Class(0), tally.Counts[0][1]
	return counts{
		all.Networks(), smooth.Networks(),
		all.Recovery.Total(), smooth.Recovery.Total(), smooth.Recovery.Counts[2],
	}
}

// plainCounts builds a table for each network from its neurons' truth tables, and follows each state once.
func plainCounts() (found counts) {
	var truths [6][]uint64
	for wiring := range 1 << 12 {
		inputs, minus := uint64(wiring&63), uint64(wiring>>6)
		for quorum := 0; quorum <= 4 && bits.OnesCount64(inputs) == 3 && minus&^inputs == 0; quorum++ {
			var truth uint64
			for state := range uint64(64) {
				if bits.OnesCount64((state^minus)&inputs) >= quorum {
					truth |= 1 << state
				}
			}
		neurons:
			for i := range truths {
				for t, step := range ripple {
					if truth>>step.Bits()&1 == 1 != ripple[(t+1)%6].On(i) {
						continue neurons
					}
				}
				truths[i] = append(truths[i], truth)
			}
		}
	}
	const unseen, lost = 0, 128
	var onOrbit [64]uint8 // 1 + the steps to the orbit
	for _, step := range ripple {
		onOrbit[step.Bits()] = 1
	}
	a, b := tripod[0].Bits(), tripod[1].Bits()
	networks := 1
	for _, list := range truths {
		networks *= len(list)
	}
	for number := range networks {
		var next, path [64]uint8
		for i, list := range truths {
			truth := list[number%len(list)]
			number /= len(list)
			for state := range next {
				next[state] |= uint8(truth>>state&1) << i
			}
		}
		depths, deepest := onOrbit, uint8(0)
		for start := range uint8(64) {
			length, state := 0, start
			for ; depths[state] == unseen; state = next[state] {
				depths[state] = lost
				path[length] = state
				length++
			}
			for depth := depths[state]; depth != lost && length > 0; length-- {
				depth++
				depths[path[length-1]] = depth
			}
			deepest = max(deepest, depths[start])
		}
		smooth := onOrbit[next[a]]+onOrbit[next[b]] == 2
		all := deepest != lost
		for i, holds := range [...]bool{true, smooth, all, smooth && all, smooth && deepest == 3} {
			if holds {
				found[i]++
			}
		}
	}
	return found
}

func TestRippleCensus(t *testing.T) {
	if got, plain := censusCounts(), plainCounts(); got != rippleCounts || plain != rippleCounts {
		t.Errorf("the census gives %v and a plain loop %v, want %v", got, plain, rippleCounts)
	}
}

func BenchmarkRipple(b *testing.B) {
	for name, count := range map[string]func() counts{"census": censusCounts, "plain": plainCounts} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				count()
			}
		})
	}
}

// The periods are those of a figure in arXiv:2201.09219.
func TestPermutationExample(t *testing.T) {
	seen := map[string][]Orbit{}
	run(&Census{Family: must(Permutations(6, []network.State{"++-"}))}, func(v *Visit) error {
		seen[v.Describe()] = slices.Clone(v.All)
		return nil
	})
	got := slices.DeleteFunc(seen["sigma 2 3 1 4 6 5"], func(o Orbit) bool { return o.Period == 1 })
	if len(seen) != 720 || got[0].Period != 12 || got[0].Basin != 40 ||
		len(got) != 3 || got[1].Period != 4 || got[2].Period != 4 {
		t.Errorf("%d networks, and sigma = 231465 has %+v besides its fixed points", len(seen), got)
	}
}

func families(neurons int) map[string]*Family {
	var wave []network.State
	for i := range neurons {
		wave = append(wave, network.AllOff(neurons).Flip(i).Flip((i+1)%neurons))
	}
	return map[string]*Family{
		"storing":     must(Storing(wave, []network.State{wave[1].Flip(0)}, 3)),
		"permutation": must(Permutations(neurons, []network.State{"++-", "-+-", "+++"})),
		"boolean":     must(Random(neurons, []int{1, 2, 3, min(neurons, 6)}, false)),
		"threshold":   must(Random(neurons, []int{1, 2, 4}, true)),
	}
}

func TestEnginesAgreeWithTheAnalyser(t *testing.T) {
	for _, neurons := range []int{4, 6, 7, maxTableNeurons} {
		for name, family := range families(neurons) {
			c := &Census{Family: family, Samples: 150, Seed: 7}
			analyse := family.byAnalysis(true)
			run(c, func(v *Visit) error {
				other := &Visit{Outcome: Outcome{Number: v.Number, Class: v.Class}, rules: v.rules}
				if err := analyse(t.Context(), other); err != nil {
					return err
				}
				for _, all := range [][]Orbit{v.All, other.All} {
					slices.SortFunc(all, func(a, b Orbit) int { return int(a.First) - int(b.First) })
				}
				if v.Outcome != other.Outcome || !slices.Equal(v.All, other.All) {
					t.Fatalf("%s %s: the census gives %+v, and the analyser %+v", name, v.Describe(), *v, *other)
				}
				mode := c.Network(v.Outcome, "n", Names(neurons)).Modes[0]
				if len(mode.Orbit) != int(v.Main.Period) || mode.CheckOrbit() != nil {
					t.Fatalf("%s %s does not have its orbit", name, v.Describe())
				}
				return nil
			})
		}
	}
}

func TestPartsMergeToTheWhole(t *testing.T) {
	for name, family := range families(6) {
		c := &Census{Family: family, Samples: 1000, Keep: 4, Order: []Measure{Period, Transient}}
		var all []Outcome
		whole := run(c, func(v *Visit) error {
			all = append(all, v.Outcome)
			return nil
		})
		merged := c.NewTally()
		for _, part := range [][2]uint64{{700, 1000}, {0, 1}, {1, 700}} {
			merged.Merge(must(c.Run(t.Context(), part[0], part[1], nil)))
		}
		slices.SortStableFunc(all, func(a, b Outcome) int {
			return 1000*(int(b.Main.Period)-int(a.Main.Period)) + int(a.Main.Transient) - int(b.Main.Transient)
		})
		if !reflect.DeepEqual(whole, merged) || !slices.Equal(whole.Best, all[:4]) {
			t.Errorf("%s: the whole has %v as best, the parts %v, and a sort %v", name, whole.Best, merged.Best, all[:4])
		}
	}
}

func TestSamplesAreUniform(t *testing.T) {
	all := run(&Census{Family: must(Storing(ripple, tripod, 3)), Samples: 40_000}, nil).Class(0)
	if got, want := float64(all.Recovery.Total())/40_000, 88_992./262_144; got < want-0.01 || got > want+0.01 {
		t.Errorf("%.3f of a sample attract all states, and %.3f of the family", got, want)
	}
}

func BenchmarkMeasurers(b *testing.B) {
	for neurons := 10; neurons <= 15; neurons++ {
		family := must(Random(neurons, []int{3}, true))
		for name, measure := range map[string]measurer{
			"table":    family.byEngine(newTable(neurons)),
			"analysis": family.byAnalysis(false),
		} {
			b.Run(fmt.Sprint(neurons, "/", name), func(b *testing.B) {
				choose := (&Census{Family: family, Samples: 1}).chooser()
				v := &Visit{rules: make([]rule, neurons)}
				for ; b.Loop(); v.Number++ {
					choose(v.Number, v.rules)
					measure(b.Context(), v)
				}
			})
		}
	}
}

// Turning the ring gives the same network with its neurons renumbered, so its measures must stay, on every engine.
func TestMeasuresDoNotDependOnLabels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{6, 8, 13, 16} {
		family := must(Permutations(n, []network.State{"--+", "++-"}))
		measure := family.newMeasurer(false)
		v := &Visit{rules: make([]rule, n)}
		for number := range uint64(2000 / n / n) {
			family.member(number, random, v.rules)
			var first Orbit
			for turn := range 3 {
				if err := measure(t.Context(), v); err != nil {
					t.Fatal(err)
				}
				v.Main.First = 0
				if turn == 0 {
					first = v.Main
				} else if v.Main != first {
					t.Fatalf("%d neurons: turning the ring changes %+v to %+v", n, first, v.Main)
				}
				rotate := func(set uint32) uint32 { return (set<<1 | set>>(n-1)) & (1<<n - 1) }
				for i, r := range slices.Clone(v.rules) {
					v.rules[(i+1)%n] = thresholdRule(rotate(r.inputs), rotate(r.minus), int(r.quorum))
				}
			}
		}
	}
}
