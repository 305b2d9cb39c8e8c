package design

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/nettest"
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
	result, err := Design(t.Context(), spec)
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
	for seed := range uint64(20) {
		spec := reordered(example(t, "hexapod"), nettest.Rand(seed).Perm(6))
		result := mustDesign(t, spec)
		if want := []Recovery{{1, 1}, {2, 2}}; !slices.Equal(result.Recoveries, want) || result.LUTs != 6 {
			t.Errorf("%v: got recoveries %v and %d LUTs", spec.Outputs, result.Recoveries, result.LUTs)
		}
		for _, mode := range result.Network.Modes {
			for _, rule := range mode.Rules {
				if rule := rule.(network.Threshold); len(rule.Inputs) != 3 || !slices.Contains([]int{-4, -2, 0, 2, 4}, rule.T) {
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

func TestReasons(t *testing.T) {
	const legs = "outputs: [R1, R2, R3, L1, L2, L3]\n"
	const ripple = `ripple: ["+----+", "+---+-", "--+-+-", "--++--", "-+-+--", "-+---+"]`
	for text, want := range map[string]string{
		legs + `gaits: {wave: ["--+---", "-+----", "+-----", "-----+", "----+-", "---+--"]}`: "------ always stays as it is",
		legs + "gaits: {" + ripple + "}\nlimits: {recover_within: 1}":                        "recovers within 1",
		legs + "gaits: {" + ripple + "}\nnever_together: [[R1, L2]]":                         `step 2 of gait "ripple", +---+-, turns on R1 and L2`,
		"outputs: [a, b, c]\ngaits: {g: [100, 010, 100, 001]}":                               "at steps 1 and 3",
		"outputs: [a, b, c]\ngaits: {lfsr: [100, 010, 101, 110, 111, 011, 001]}":             "output a, b and c of",
	} {
		spec, err := gait.Parse("spec.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		_, err = Design(t.Context(), spec)
		if unmet, ok := errors.AsType[*Unmet](err); !ok || !unmet.Proven || !strings.Contains(unmet.Reason, want) {
			t.Errorf("%s\ngot %v, want %q", text, err, want)
		}
	}
}

func TestProofRejectsWhatMissesTheSpec(t *testing.T) {
	for want, spoil := range map[string]func(*gait.Spec, *network.Network){
		"does not store":      func(_ *gait.Spec, net *network.Network) { net.Modes[0].Rules[0] = network.Constant(false) },
		"recovers too slowly": func(spec *gait.Spec, _ *network.Network) { spec.Limits.RecoverWithin = 4 },
		"is unsafe":           func(spec *gait.Spec, _ *network.Network) { spec.NeverTogether = [][]int{{0, 1}} },
	} {
		spec := example(t, "hexapod")
		net, err := network.Load("../examples/anzai.json")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := prove(t.Context(), spec, net); err != nil {
			t.Fatal(err)
		}
		spoil(spec, net)
		if _, err := prove(t.Context(), spec, net); err == nil || !strings.Contains(err.Error(), want) {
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
