// Package findings words results as sentences, for a report and a terminal alike.
package findings

import (
	"fmt"
	"strings"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// Mode says what the analysis of a mode found, and how sure that is.
func Mode(mode orbit.Mode) string {
	orbits := prose.Count(mode.Count, "orbit")
	switch {
	case !mode.Finished:
		return fmt.Sprintf("incomplete, as it was stopped by the %s; %s found, and there may be more", mode.StoppedBy, orbits)
	case mode.BasinsStoppedBy != "":
		return fmt.Sprintf("%s, and no more, by SAT; the %s stopped the count of basins", orbits, mode.BasinsStoppedBy)
	case !mode.Counted():
		return orbits + ", and no more, by SAT; basins were not counted"
	case mode.Count == 1:
		return orbits + ", which every state reaches within " + prose.Count(mode.Gait().MaxTransient, "step")
	}
	return orbits
}

// Inputs names the nodes that have no rule, and those of them that may be misspelled.
func Inputs(net *network.Network) (notes []string) {
	switch len(net.Ruleless) {
	case 0:
		return nil
	case 1:
		notes = append(notes, net.Ruleless[0]+" has no rule, so it is an input that keeps its value.")
	default:
		notes = append(notes, prose.List(net.Ruleless)+" have no rule, so they are inputs that keep their values.")
	}
	var pairs []string
	lookalikes := net.Lookalikes()
	for _, name := range net.Ruleless {
		if others := lookalikes[name]; others != nil {
			pairs = append(pairs, name+" resembles "+prose.List(others))
		}
	}
	if pairs != nil {
		notes = append(notes, "Check the spelling: "+strings.Join(pairs, "; ")+".")
	}
	return notes
}
