package network_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/network"
)

// prefix writes each gate as a call, marks the outermost, and reverses the operands of an AND.
type prefix struct{}

var gateNames = map[network.GateKind]string{
	network.NotGate:      "not",
	network.IdentityGate: "id",
	network.OrGate:       "or",
	network.AtLeastGate:  "atleast",
	network.ExactlyGate:  "exactly",
}

func (prefix) Neuron(number int) string   { return fmt.Sprint("x", number) }
func (prefix) Constant(value bool) string { return fmt.Sprint(value) }

func (prefix) Syntax(g network.Gate) (before, between, after string) {
	if g.Nested {
		return gateNames[g.Kind] + "(", " ", ")"
	}
	return gateNames[g.Kind] + "[", " ", "]"
}

func (prefix) Rewrite(g network.Gate, draft network.Draft) string {
	if g.Kind != network.AndGate {
		return ""
	}
	terms := draft.Terms()
	slices.Reverse(terms)
	return "{" + strings.Join(terms, ";") + "}"
}

func TestNotation(t *testing.T) {
	for rule, want := range map[string]string{
		"!a | 0":                      "or[not(x0) false]",
		"any(a | b)":                  "id[or[x0 x1]]",
		"maj(a, b, sumis(a, b, 1))":   "atleast[x0 x1 exactly(x0 x1)]",
		"sumgt(a, b, 2)":              "false",
		"a & !(b & (a | 1)) & any(b)": "{id(x1);not({or(x0 true);x1});x0}",
	} {
		formula := bnet(t, "a, "+rule).Modes[0].Rules[0].Formula()
		if got := string(formula.Append([]byte("y="), prefix{})); got != "y="+want {
			t.Errorf("%s gives %s, want %s", rule, got, want)
		}
	}
}
