package network_test

import (
	"fmt"
	"reflect"
	"regexp"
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

// exported writes a network's first mode as .bnet, and reads it again.
func exported(t testing.TB, net *network.Network) network.Mode {
	t.Helper()
	text, counting := net.BNet(net.Modes[0])
	counts := regexp.MustCompile(`sum(gt|is)\(`).Match(text)
	if counts != (counting != nil) && !strings.Contains(strings.Join(net.Neurons, ""), "sum") {
		t.Errorf("%q are said to count, in\n%s", counting, text)
	}
	return bnet(t, string(text)).Modes[0]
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
		got := network.NewState(8, func(i int) bool {
			return net.Modes[0].Rules[0].Fires(network.FromBits(3, uint64(i)))
		})
		if string(got) != want {
			t.Errorf("%s gives %s, want %s", rule, got, want)
		}
		sameSteps(t, net.Modes[0], exported(t, net))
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
		"K = k = Random\n5_ht = True\n2: K* = not na/k\n2: k* = K and 5_ht\n02: na/k* = k",
	} {
		got := bnet(t, text)
		sameSteps(t, got.Modes[0], want.Modes[0])
		if !slices.Equal(got.Neurons, want.Neurons) {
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
		"p\tq\n0\t0\n1\t1":                         `n.bnet:2: "0" cannot name a node`,
		"p, 2":                                     `"2" cannot name a node`,
		"p, q & -c":                                `"-c" cannot name a node`,
		"p, q & −c":                                `cannot name a node`,
		"p;q;1":                                    "is not a node and its rule",
		"p, maj(p, p, q)":                          "BoolNet counts once",
		"p, sumgt(!(p & q), r, !(p & q), 1)":       "BoolNet counts once",
		"1: p* = q\n2: q* = p":                     "q has rank 2 and p has rank 1",
		"p* = q\nq = not p":                        "if it is a rule, write q* =",
		"p* = q or Random":                         "cannot be Random",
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
		sameSteps(t, net.Modes[0], exported(t, net))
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
		sameSteps(t, net.Modes[0], exported(t, net))
	})
}

func TestBooleanNetStartingValues(t *testing.T) {
	net := bnet(t, "light = heat = True\nrain = Random\ngrow = False\ngrow* = light and not heat")
	if !slices.Equal(net.Neurons, []string{"grow", "light", "heat", "rain"}) ||
		net.Reset() != "-++-" || !slices.Equal(net.Ruleless, net.Neurons[1:]) {
		t.Errorf("got %+v", net)
	}
	if again, err := network.Parse("n.json", net.File()); err != nil || again.Reset() != "-++-" {
		t.Errorf("it reads back as %+v, %v", again, err)
	}
	if rest, err := net.Fix(map[int]bool{1: false}); err != nil || rest.Reset() != "-+-" || len(rest.Ruleless) != 2 {
		t.Errorf("fixing gives %+v, %v", rest, err)
	}
}

func TestSemicolonsInNames(t *testing.T) {
	for _, text := range []string{
		"KIN2;1 = NOT leaf\nleaf = KIN2;1;",
		"KIN2;1, !leaf\nleaf, KIN2;1",
		"\"KIN2;1\";!leaf\nleaf;\"KIN2;1\"",
	} {
		net := bnet(t, text)
		if !slices.Equal(net.Neurons, []string{"KIN2;1", "leaf"}) || net.Modes[0].Step("+-") != "++" {
			t.Errorf("%q gives %+v", text, net)
		}
	}
}

func TestLookalikes(t *testing.T) {
	net := bnet(t, "CycD, cycD | Cdh_1 | Apoptsis | Apopotsis\nCycE, gene2 | b\nCdh1, 1\nApoptosis, 1\ngene1, 1\na, 1")
	want := map[string][]string{
		"cycD":      {"CycD"},
		"Cdh_1":     {"Cdh1"},
		"Apoptsis":  {"Apoptosis", "Apopotsis"},
		"Apopotsis": {"Apoptosis", "Apoptsis"},
	}
	if got := net.Lookalikes(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCountsAreExportedPlainly(t *testing.T) {
	for _, n := range []int{2, 7, 11, 13, 24, 60} {
		for k := 0; k <= n; k += 1 + n/16 {
			for _, op := range []network.Op{network.AtLeast, network.Exactly} {
				count := network.Formula{Op: op, N: k}
				for i := range n {
					neuron := i % (n - 1) // the first is there twice
					count.Args = append(count.Args, network.Formula{Op: network.Neuron, N: neuron})
				}
				net := nettest.Network(n, 1, func(i int) network.Rule {
					return network.Formula{Op: network.Neuron, N: i}
				})
				net.Modes[0].Rules[0] = count
				if _, counting := net.BNet(net.Modes[0]); counting != nil && n <= 24 && op == network.AtLeast {
					t.Errorf("%d of %d is written as a count", k, n)
				}
				sameSteps(t, net.Modes[0], exported(t, net))
			}
		}
	}
}

func TestFixRefusesANodeThatIsNotThere(t *testing.T) {
	for _, node := range []int{-1, 2} {
		if _, err := bnet(t, "a, b").Fix(map[int]bool{node: true}); err == nil {
			t.Errorf("node %d was fixed", node)
		}
	}
}
