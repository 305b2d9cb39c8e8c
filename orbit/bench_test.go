package orbit

import (
	"fmt"
	"testing"
	"time"

	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

// BenchmarkAgainstTable times the whole analysis and the plain method on the same 26-neuron 3-1 networks.
func BenchmarkAgainstTable(b *testing.B) {
	const n = 26
	for _, family := range []struct {
		name       string
		thresholds []int
	}{{"majority", []int{0}}, {"mixed", []int{-2, 0, 2}}} {
		for seed := range uint64(3) {
			b.Run(fmt.Sprint(family.name, seed), func(b *testing.B) {
				net := nettest.ThreeOne(nettest.Rand(100+seed), n, family.thresholds...)
				start := time.Now()
				want := plainCycles(net.Modes[0])
				plain := time.Since(start)
				for b.Loop() {
					if got := analyze(b, net, Options{})[0].Count; got != uint64(len(want)) {
						b.Fatalf("found %d attractors, want %d", got, len(want))
					}
				}
				ours := float64(b.Elapsed()) / float64(b.N)
				b.ReportMetric(ours/(1<<n), "ns/state")
				b.ReportMetric(float64(plain)/(1<<n), "plain-ns/state")
				b.ReportMetric(float64(plain)/ours, "times-faster")
			})
		}
	}
}

func analyze(t testing.TB, net *network.Network, options Options) []Mode {
	t.Helper()
	modes, err := Analyze(t.Context(), net, options)
	if err != nil {
		t.Fatal(err)
	}
	return modes
}
