package design

import (
	"context"
	"fmt"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// prove checks a finished network against the spec over every state, trusting nothing that the search did.
func prove(ctx context.Context, spec *gait.Spec, net *network.Network) ([]orbit.Mode, error) {
	analysis, err := orbit.Analyze(ctx, net, orbit.Options{})
	if err != nil {
		return nil, err
	}
	for g, mode := range analysis {
		unsafe, err := orbit.Together(ctx, net.Modes[g], spec.NeverTogether)
		if err != nil {
			return nil, err
		}
		late := func(s orbit.Switch) bool {
			return s.Longest() == orbit.Never || s.Longest() > max(spec.Limits.SwitchWithin, 1)
		}
		var fault string
		switch limit := spec.Limits.RecoverWithin; {
		case !slices.Equal(mode.Gait().States, spec.Gaits[g].Cycle()):
			fault = "does not store its gait"
		case mode.Count != 1:
			fault = "has other orbits"
		case limit > 0 && mode.Gait().MaxTransient > limit:
			fault = "recovers too slowly"
		case slices.ContainsFunc(mode.Switches, late):
			fault = "switches too slowly"
		case unsafe != "":
			fault = "is unsafe"
		default:
			continue
		}
		return nil, fmt.Errorf("the design for %q failed its proof: it %s; this is a fault in ashinami, so please report it with the spec", mode.Name, fault)
	}
	return analysis, nil
}
