package design

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
)

func example(t testing.TB, name string) *gait.Spec {
	t.Helper()
	spec, err := gait.Load("../examples/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func mustDesign(t testing.TB, spec *gait.Spec) *Result {
	t.Helper()
	result, err := Design(t.Context(), spec, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func reordered(spec *gait.Spec, order []int) *gait.Spec {
	shuffled := &gait.Spec{Name: spec.Name}
	for _, i := range order {
		shuffled.Outputs = append(shuffled.Outputs, spec.Outputs[i])
	}
	for _, g := range spec.Gaits {
		steps := make([]network.State, len(g.Steps))
		for t, step := range g.Steps {
			steps[t] = network.NewState(len(order), func(i int) bool { return step.On(order[i]) })
		}
		shuffled.Gaits = append(shuffled.Gaits, gait.Gait{Name: g.Name, Steps: steps})
	}
	return shuffled
}

func TestPaperGaitsInAnyOrderOfLegs(t *testing.T) {
	for seed := range nettest.Seeds(20, 4) {
		spec := reordered(example(t, "hexapod"), nettest.Rand(seed).Perm(6))
		result := mustDesign(t, spec)
		if want := []Recovery{{1, 1}, {2, 2}}; !slices.Equal(result.Recoveries, want) || result.LUTs != 6 {
			t.Errorf("%v: got recoveries %v and %d LUTs", spec.Outputs, result.Recoveries, result.LUTs)
		}
		for _, mode := range result.Network.Modes {
			for _, rule := range mode.Rules {
				rule := rule.(network.Threshold)
				if len(rule.Inputs) != 3 || !slices.Contains([]int{-4, -2, 0, 2, 4}, rule.T) {
					t.Errorf("%+v is not a 3-1 rule", rule)
				}
			}
		}
	}
}

func TestSameSpecGivesSameNetwork(t *testing.T) {
	spec := example(t, "hexapod")
	want := mustDesign(t, spec).Network.File()
	t.Setenv("ASHINAMI_KERNEL", "portable")
	if got := mustDesign(t, spec).Network.File(); !bytes.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func parse(t testing.TB, text string) *gait.Spec {
	t.Helper()
	spec, err := gait.Parse("spec.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestReasonsAndRemedies(t *testing.T) {
	const plain = "\nlimits: {neuron: 3-1, max_hidden: 0}"
	for _, c := range []struct {
		spec string
		want []string
	}{
		{
			"legs: 6\ngaits: [wave]" + plain,
			[]string{"------ always stays as it is", "neuron: ternary", "max_hidden: 1"},
		}, {
			"legs: 6\ngaits: [ripple]\nlimits: {neuron: 3-1, max_hidden: 0, recover_within: 1}",
			[]string{"recovers within 1 step", "recover_within: 2"},
		}, {
			"legs: 6\ngaits: [ripple]\nnever_together: [[R1, L2]]",
			[]string{`of gait "ripple", +---+-, turns on R1 and L2`},
		}, {
			"outputs: [a, b, c]\ngaits: {g: [100, 010, 100, 001]}" + plain,
			[]string{"at steps 1 and 3", "max_hidden: 1"},
		}, {
			"outputs: [a, b, c]\ngaits: {lfsr: [100, 010, 101, 110, 111, 011, 001]}" + plain,
			[]string{`output a of gait "lfsr" its value after each of steps`},
		}, {
			"legs: 4\ngaits: [trot]\nstability: {feet: [[1, 1], [1, -1], [-1, 1], [-1, -1]], centre_of_mass: [0, 0]}",
			[]string{"centre of mass unsupported"},
		},
	} {
		_, err := Design(t.Context(), parse(t, c.spec), Options{})
		unmet, ok := errors.AsType[*Unmet](err)
		missing := func(part string) bool { return !strings.Contains(err.Error(), part) }
		if !ok || !unmet.Proven || slices.ContainsFunc(c.want, missing) {
			t.Errorf("%s\ngot %v, want %q", c.spec, err, c.want)
		}
	}
}

func TestOutsideAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("the larger cases take seconds each")
	}
	slowest := map[string][]int{
		"hexapod": {1, 2}, "hexapod-safe": {1, 2}, "hexapod-five": {2, 2, 2, 2, 2},
		"inverter": {2, 2, 1}, "wave-hidden": {2},
		"random-12": {6}, "random-16": {6}, "random-20": {8}, "random-24": {10},
	}
	for _, path := range tooltest.Cases(t, "gaits/*.yaml") {
		spec, err := gait.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		result, err := Design(t.Context(), spec, Options{})
		want := slowest[strings.TrimSuffix(filepath.Base(path), ".yaml")]
		within := func(r Recovery, most int) bool { return r.Steps <= most }
		if (err == nil) != (want != nil) || err == nil && !slices.EqualFunc(result.Recoveries, want, within) {
			t.Errorf("%s: got %+v, %v", path, result, err)
		}
	}
}

func TestEveryExampleAndBodyGetsADesign(t *testing.T) {
	specs := []*gait.Spec{
		parse(t, "legs: 4\ngaits: [stand, walk, trot, pace, bound, gallop, pronk, metachronal]"),
		parse(t, "legs: 6\ngaits: {stand: , tripod: , tetrapod: , ripple: , wave: , "+
			"back: {library: wave, direction: backward}}"),
		parse(t, "legs: 32\ngaits: {a: metachronal, b: {library: metachronal, wavelength: 6, direction: backward}}"),
		parse(t, "legs: 200\ngaits: [metachronal]"),
		parse(t, "outputs: [a]\ngaits: {long: [+, +, +, '-', +, '-', '-'], on: [+]}"),
	}
	for _, name := range []string{"hexapod-five", "quadruped", "hexapod-servos", "centipede", "commutation"} {
		specs = append(specs, example(t, name))
	}
	effort := 0.1
	if testing.Short() {
		effort = 0.03
	}
	for _, spec := range specs {
		if _, err := Design(t.Context(), spec, Options{Effort: effort}); err != nil {
			t.Errorf("%v: %v", spec.Gaits, err)
		}
	}
}

func TestInterruptionKeepsAProvenDesign(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result, err := Design(ctx, example(t, "hexapod"), Options{Progress: func(share float64) {
		if share >= findProgress {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || result == nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	if result.Kind != paperKind || result.Analysis[1].Gait().Basin != 64 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestProofRejectsWhatMissesTheSpec(t *testing.T) {
	for want, spoil := range map[string]func(*gait.Spec, *network.Network){
		"does not store": func(_ *gait.Spec, net *network.Network) {
			net.Modes[0].Rules[0] = network.Constant(false)
		},
		"recovers too slowly": func(spec *gait.Spec, _ *network.Network) { spec.Limits.RecoverWithin = 4 },
		"is unsafe":           func(spec *gait.Spec, _ *network.Network) { spec.NeverTogether = [][]int{{0, 1}} },
	} {
		spec := example(t, "hexapod")
		net, err := network.Load("../examples/anzai.json")
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := prove(t.Context(), spec, net); err != nil {
			t.Fatal(err)
		}
		spoil(spec, net)
		if _, _, err := prove(t.Context(), spec, net); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkHexapod(b *testing.B) {
	spec, r := example(b, "hexapod"), nettest.Rand(1)
	for b.Loop() {
		mustDesign(b, reordered(spec, r.Perm(6)))
	}
}
