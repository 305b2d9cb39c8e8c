package network_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

func bnet(t testing.TB, text string) *network.Network {
	t.Helper()
	net, err := network.Parse("n.bnet", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// sameSteps compares two modes on every state or, for large ones, on many.
func sameSteps(t testing.TB, a, b network.Mode) {
	t.Helper()
	n, r := len(a.Rules), nettest.Rand(1)
	for i := range uint64(1) << min(n, 8) {
		s := network.FromBits(n, i)
		if n > 8 {
			s = network.NewState(n, func(int) bool { return r.IntN(2) == 0 })
		}
		if len(b.Rules) != n || a.Step(s) != b.Step(s) {
			t.Fatalf("they differ from %s:\n%v\n%v", s, a, b)
		}
	}
}

func TestRules(t *testing.T) {
	// Each table has a value for a, b, c = 000, 100, 010, 110, 001, 101, 011, 111.
	for rule, want := range map[string]string{
		"a | b & !c":               "-+++-+-+",
		"NOT(a or b) And TRUE":     "+---+---",
		"~a && (b || 0) || !!c&&a": "--+--+++",
		"maj(a, b, c)":             "---+-+++",
		"maj(a, b)":                "---+---+",
		"all(a, any(b, c))":        "---+-+-+",
		"sumgt(a, b, c, 1)":        "---+-+++",
		"sumlt(a, b, 1, 2)":        "+---+---",
		"sumis(a, b, !c, 2)":       "-++----+",
		"(a & b) & c | false":      "-------+",
		"(a | b) & c":              "-----+++",
	} {
		net := bnet(t, "a, "+rule+"\nb, b\nc, c")
		got := network.NewState(8, func(i int) bool { return net.Modes[0].Rules[0].Fires(network.FromBits(3, uint64(i))) })
		if string(got) != want {
			t.Errorf("%s gives %s, want %s", rule, got, want)
		}
		sameSteps(t, net.Modes[0], bnet(t, string(net.BNet(net.Modes[0]))).Modes[0])
	}
}

func TestDialects(t *testing.T) {
	want := bnet(t, "targets, factors\nK, !na/k\nk, K & 5_ht\nna/k, k\n")
	if !slices.Equal(want.Neurons, []string{"K", "k", "na/k", "5_ht"}) {
		t.Fatalf("got %q", want.Neurons)
	}
	for _, text := range []string{
		"K,!na/k\nk,K&5_ht\nna/k,k\n5_ht,5_ht",
		"\ufeffMy model, second draft\r\n\r\nTargets,Functions,\r\n# note\r\nK, !na/k # why\r\nk, K & 5_ht,\r\nna/k, k\r\n5_ht,\r\n",
		"targets;factors\nK;!na/k\nk;K & 5_ht\nna/k;k",
		"target\tfactor\nK\t!na/k\nk\tK & 5_ht\nna/k\tk",
		"targets, factors, probabilities\nK, !na/k, 1\nk, K & 5_ht, 1.0\nna/k, k, 1",
		"\"targets\",\"factors\"\n\"K\",\"!na/k\"\n\"k\",\"all(K, 5_ht)\"\n\"na/k\",\"k\"",
		"K *= not na/k\nk *= K and 5_ht\nna/k* = k",
	} {
		got := bnet(t, text)
		if sameSteps(t, got.Modes[0], want.Modes[0]); !slices.Equal(got.Neurons, want.Neurons) {
			t.Errorf("%q has the nodes %q", text, got.Neurons)
		}
	}
}

func TestBNetFaults(t *testing.T) {
	for text, want := range map[string]string{
		"targets,factors\np, q\nq, p\np, !q": "n.bnet:4: \"p\" has rules on line 2 and line 4",
		"targets,factors\np, (q & p\n":       "n.bnet:2:10: the rule ends where it needs a closing bracket",
		"p, q r":                             `n.bnet:1:6: found "r" where the rule needs & or |`,
		"p, q ^ r":                           `n.bnet:1:6: found "^"`,
		"p, q+r":                             `"q+r" is not a node`,
		"p, q[-2]":                           "time delays",
		"p, sumgt(p, q)":                     "a comma and a count",
		"targets,factors,probabilities\np, q, 0.5": "must be deterministic",
		"p, q\njust some words":                    "n.bnet:2: \"just some words\" is not a node and its rule",
		"# nothing":                                "has no rules",
		"p, " + strings.Repeat("(", 200_000):       "nests deeper",
	} {
		if _, err := network.Parse("n.bnet", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestDeepAndWideRules(t *testing.T) {
	var rule strings.Builder
	for level := range 10_000 {
		fmt.Fprintf(&rule, "(x%d %c !", level%80, "&|"[level%2])
	}
	net := bnet(t, "y, "+rule.String()+"y"+strings.Repeat(")", 10_000))
	if got := len(net.Modes[0].Rules[0].Formula().Inputs()); got != 81 {
		t.Errorf("the rule has %d inputs", got)
	}
	again, err := network.Parse("n.json", net.File())
	if err != nil {
		t.Fatal(err)
	}
	sameSteps(t, net.Modes[0], again.Modes[0])
}

func TestThresholdsSurviveExport(t *testing.T) {
	for seed := range uint64(40) {
		net := nettest.Ternary(nettest.Rand(seed), 1+int(seed%14), 1)
		copy(net.Neurons, []string{"and", "a b", "a_b", "1", "右", "左"})
		sameSteps(t, net.Modes[0], bnet(t, string(net.BNet(net.Modes[0]))).Modes[0])
	}
}

func TestFixingIsHoldingANode(t *testing.T) {
	for seed := range uint64(40) {
		r := nettest.Rand(seed)
		for _, net := range []*network.Network{nettest.Ternary(r, 6, 1), nettest.Boolean(r, 6, 3)} {
			rest, err := net.Fix(map[int]bool{0: true, 5: false})
			if err != nil {
				t.Fatal(err)
			}
			for i := range uint64(16) {
				s := network.FromBits(4, i)
				if got, want := rest.Modes[0].Step(s), net.Modes[0].Step("+" + s + "-")[1:5]; got != want {
					t.Fatalf("seed %d: from %s got %s, want %s", seed, s, got, want)
				}
			}
		}
	}
}

func FuzzBNet(f *testing.F) {
	f.Add("targets, factors\na, maj(a, !b, c) | sumis(a, b, 1)\nb, not (a and 0) # c\nor, \"x y\" & or")
	f.Fuzz(func(t *testing.T, text string) {
		net, err := network.Parse("n.bnet", []byte(text))
		if err != nil {
			return
		}
		again, err := network.Parse("n.json", net.File())
		if err != nil || net.Validate() != nil {
			t.Fatal(err, net.Validate())
		}
		sameSteps(t, net.Modes[0], again.Modes[0])
		sameSteps(t, net.Modes[0], bnet(t, string(net.BNet(net.Modes[0]))).Modes[0])
	})
}
