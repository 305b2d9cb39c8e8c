package cheader

import (
	"strings"
	"testing"

	"example.com/ashinami/network"
)

func TestRulesAsC(t *testing.T) {
	for rule, want := range map[string]string{
		"!a | b & 1":                     "state->x[0] = (!x[0] || (x[1] && 1));",
		"maj(a, b, !c)":                  "state->x[0] = (x[0] + x[1] + !x[2] >= 2);",
		"sumis(a, b, 1)":                 "state->x[0] = ((x[0] + x[1]) == 1);",
		strings.Repeat("a & ", 50) + "b": "x[0] && x[1]);\n        state->x[0] = part1;",
	} {
		net, err := network.Parse("n.bnet", []byte("a, "+rule))
		if err != nil {
			t.Fatal(err)
		}
		if got := string(Header(net, "n")); !strings.Contains(got, want) {
			t.Errorf("there is no %s in\n%s", want, got)
		}
	}
}
