package bitslice

import (
	"testing"

	"pgregory.net/rapid"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

func TestEveryGateOnEveryKernel(t *testing.T) {
	for _, kernel := range Kernels() {
		for table := range 256 {
			gate := logic.Gate{In: [3]uint32{3, 2, 1}, Table: logic.Table(table)}
			c := &logic.Circuit{Inputs: 3, Gates: []logic.Gate{gate}, Outputs: []logic.Signal{4 << 1}}
			m := kernel.Compile(c)
			m.Enumerate(Batch(0))
			m.Run()
			var got Block
			m.Store(0, &got)
			for lane, value := range got {
				if want := uint64(table) >> (lane % 8) & 1; value != want {
					t.Fatalf("%s: table %#x gives %d in lane %d, want %d", kernel.Name, table, value, lane, want)
				}
			}
		}
	}
}

func TestKernelsFollowTheEquation(t *testing.T) {
	for n := 1; n <= 64; n++ {
		if testing.Short() && n > 16 && (n+1)%32 > 2 { // under an emulator, only the sizes at a word's edges
			continue
		}
		r := nettest.Rand(uint64(n))
		mode := nettest.Ternary(r, n, 1).Modes[0]
		if n%2 == 0 {
			mode = nettest.Boolean(r, n, min(1+n/2%7, n)).Modes[0]
		}
		batch := r.Uint64() >> (64 - max(n-LaneBits, 0))
		var drawn, fromDrawn, fromEnumerated Block
		for lane := range Lanes {
			drawn[lane] = r.Uint64()
			fromDrawn[lane] = mode.Step(network.FromBits(n, drawn[lane])).Bits()
			fromEnumerated[lane] = mode.Step(network.FromBits(n, batch*Lanes+uint64(lane))).Bits()
		}
		for _, kernel := range Kernels() {
			m, got := kernel.Compile(logic.Lower(mode)), drawn
			m.Enumerate(Batch(0))
			m.Load(0, n, &got)
			m.Run()
			m.Store(0, &got)
			if got != fromDrawn {
				t.Errorf("%s is wrong on loaded states of %d neurons", kernel.Name, n)
			}
			m.Enumerate(Batch(batch))
			m.Run()
			m.Store(0, &got)
			if got != fromEnumerated {
				t.Errorf("%s is wrong on enumerated states of %d neurons", kernel.Name, n)
			}
		}
	}
}

// Random gates repeat, negate and fix their inputs, which exercises the builder's folding and the reuse of rows.
func TestRandomCircuits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const inputs = 6
		c, signals := logic.New(inputs)
		signals = append(signals, logic.False)
		truths := []uint64{ // of each signal, over the 64 states
			0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
			0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000, 0,
		}
		draw := func() (logic.Signal, uint64) {
			i := rapid.IntRange(0, len(signals)-1).Draw(t, "signal")
			if rapid.Bool().Draw(t, "negated") {
				return signals[i].Not(), ^truths[i]
			}
			return signals[i], truths[i]
		}
		for range rapid.IntRange(0, 60).Draw(t, "gates") {
			table := rapid.Uint8().Draw(t, "table")
			x, xs := draw()
			y, ys := draw()
			z, zs := draw()
			var truth uint64
			for s := range 64 {
				truth |= uint64(table>>(xs>>s&1*4+ys>>s&1*2+zs>>s&1)&1) << s
			}
			signals = append(signals, c.Gate(logic.Table(table), x, y, z))
			truths = append(truths, truth)
		}
		var want [64]uint64
		for i := range 12 {
			signal, truth := draw()
			c.Outputs = append(c.Outputs, signal)
			for s := range want {
				want[s] |= truth >> s & 1 << i
			}
		}
		evaluate := c.Pruned().Evaluator().Bits
		for _, kernel := range Kernels() {
			m := kernel.Compile(c)
			m.Enumerate(Batch(0))
			m.Run()
			var got Block
			m.Store(0, &got)
			for s := range want {
				if got[s] != want[s] || evaluate(uint64(s)) != want[s] {
					t.Fatalf("state %d: %s gives %b and the evaluator %b, want %b",
						s, kernel.Name, got[s], evaluate(uint64(s)), want[s])
				}
			}
		}
	})
}

func BenchmarkKernels(b *testing.B) {
	const n, steps = 26, 16
	c, x := logic.New(n)
	c.Outputs = c.Iterate(logic.Lower(nettest.ThreeOne(nettest.Rand(1), n, 0).Modes[0]), x, steps)
	for _, kernel := range Kernels() {
		m := kernel.Compile(c)
		b.Run("step/"+kernel.Name, func(b *testing.B) {
			for b.Loop() {
				m.Run()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*Lanes*steps), "ns/state")
		})
		b.Run("store/"+kernel.Name, func(b *testing.B) {
			states := new(Block)
			for b.Loop() {
				m.Store(0, states)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*Lanes), "ns/state")
		})
	}
}
