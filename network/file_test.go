package network_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

const small = `{"name": "pair", "neurons": ["a", "b"],
 "modes": [{"name": "spin", "weights": [[0, -1], [1, 0]],
            "thresholds": [0, 0], "orbit": ["--", "+-", "++", "-+"]}]}`

func TestFileRoundTrip(t *testing.T) {
	for seed := range uint64(50) {
		r := nettest.Rand(seed)
		n := 1 + r.IntN(70)
		want := nettest.Ternary(r, n, 1+r.IntN(3))
		want.Name = `<六脚> "x" \ #`
		want.Hidden = r.IntN(n)
		want.Neurons[0] = "null"
		want.Modes[0].Orbit = []network.State{network.AllOff(n)}
		got, err := network.Parse("net.json", want.File())
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestLargeNetworksAreSavedSparsely(t *testing.T) {
	want := &network.Network{Name: "ring", Modes: []network.Mode{{Name: "shift"}}}
	for i := range network.MaxNeurons {
		want.Neurons = append(want.Neurons, fmt.Sprint(`"歩`, i))
		input := network.Input{Neuron: (i + 1) % network.MaxNeurons, Weight: 1 - i%2*2}
		want.Modes[0].Rules = append(want.Modes[0].Rules, network.Threshold{Inputs: []network.Input{input}})
	}
	file := want.File()
	if got, err := network.Parse("net.json", file); err != nil || !reflect.DeepEqual(got, want) || len(file) > 1<<20 {
		t.Errorf("its %d bytes read back otherwise: %v", len(file), err)
	}
}

func TestJSONEscapes(t *testing.T) {
	net, err := network.Parse("net.json", []byte(strings.Replace(small, "pair", `\ud842\udfb7\u811a\\ud842\/`, 1)))
	if want := `𠮷脚\ud842/`; err != nil || net.Name != want {
		t.Errorf("got %+v, %v; want the name %s", net, err, want)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"[1, 0]]", "[2, 0]]", `net.json:2:51: a weight cannot be "2"; use a whole number from -1 to 1`},
		{"[1, 0]]", "[1]]", "net.json:2:50: there are 1 weights in this row for 2 neurons"},
		{"[0, 0]", "[0.5, 0]", `net.json:3:28: a threshold cannot be "0.5"`},
		{`"thresholds"`, `"treshold"`, `net.json:3:13: unknown key "treshold"; did you mean "thresholds"?`},
		{`"+-"`, `"+-+"`, `net.json:3:51: "+-+" has 3 values where 2 are needed`},
		{`"b"]`, `"a"]`, `net.json:1:35: "a" is already used on line 1`},
		{`{"name": "pair"`, `{"format_version": 2, "new": 1`, "upgrade ashinami"},
		{"]}]}", "]}", "that starts on line 2"},
	} {
		_, err := network.Parse("net.json", []byte(strings.Replace(small, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestQuorumAgreesWithTheThreshold(t *testing.T) {
	for inputs := range 6 {
		for threshold := -8; threshold <= 8; threshold++ {
			rule := network.Threshold{T: threshold}
			for j := range inputs {
				rule.Inputs = append(rule.Inputs, network.Input{Neuron: j, Weight: 1})
			}
			for on := range inputs + 1 {
				if rule.Fires(network.FromBits(inputs, 1<<on-1)) != (on >= rule.Quorum()) {
					t.Errorf("%+v has quorum %d, which is wrong for %d on", rule, rule.Quorum(), on)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(small))
	f.Fuzz(func(t *testing.T, data []byte) {
		if net, err := network.Parse("net.json", data); err == nil {
			again, err := network.Parse("net.json", net.File())
			if net.Validate() != nil || !reflect.DeepEqual(again, net) {
				t.Errorf("%+v is malformed or changes when written: %v", net, err)
			}
		}
	})
}
