package design

import (
	"context"
	"fmt"
	"slices"

	"example.com/ashinami/gait"
	"example.com/ashinami/internal/parallel"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// proofMemory has room for every switch in the largest design: 2,048 steps on a ring, in each of 256 modes.
const proofMemory = 16 << 10 * orbit.MiB

// prove checks a finished network against the spec over every state, trusting nothing that the search did.
func prove(ctx context.Context, spec *gait.Spec, net *network.Network) ([]orbit.Mode, []Recovery, error) {
	analysis, err := orbit.Analyze(ctx, net, orbit.Options{Memory: proofMemory})
	if err != nil {
		return nil, nil, err
	}
	recoveries := make([]Recovery, len(analysis))
	err = parallel.Each(ctx, len(analysis), nil, func(g int) error {
		mode := analysis[g]
		unsafe, err := orbit.Coactivation(ctx, net.Modes[g], spec.Forbidden())
		steps := mode.Gait().MaxTransient
		if err == nil && mode.Complete() && mode.Count == 1 && !mode.Counted() {
			steps, err = recovery(ctx, net.Modes[g])
		}
		if err != nil {
			return err
		}
		shows := func(state, step network.State) bool { return state[:len(step)] == step }
		late := func(s orbit.Switch) bool {
			return s.Longest() == orbit.Never || s.Longest() > max(spec.Limits.SwitchWithin, 1)
		}
		var fault string
		switch limit := spec.Limits.RecoverWithin; {
		case !slices.EqualFunc(mode.Gait().States, spec.Gaits[g].Cycle(), shows):
			fault = "does not store its gait"
		case !mode.Complete() || mode.Count != 1:
			fault = "has other orbits"
		case limit > 0 && steps > limit:
			fault = "recovers too slowly"
		case len(mode.Switches) != len(analysis)-1 || slices.ContainsFunc(mode.Switches, late):
			fault = "switches too slowly"
		case unsafe != "":
			fault = "is unsafe"
		default:
			recoveries[g] = Recovery{steps, min(steps, 1)}
			return nil
		}
		return fmt.Errorf("the design for %q failed its proof: it %s; "+
			"this is a fault in ashinami, so please report it with the spec", mode.Name, fault)
	})
	return analysis, recoveries, err
}
