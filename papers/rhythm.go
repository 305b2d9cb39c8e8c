package papers

import (
	"context"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/verilog"
)

// Rhythm is the results of Anzai (2021).
type Rhythm struct {
	// Printed has the paper's equations 4 and 5 as its modes, and its tables 1 and 2 as their orbits.
	Printed  *network.Network
	Analysis []orbit.Mode
	// Designed is for the same gaits.
	Designed *design.Result
	// Switching is nil without a simulator.
	Switching *Simulated
}

// Analyze fills in all but the switching, and needs no outside tool.
func (r *Rhythm) Analyze(ctx context.Context) (err error) {
	r.Printed, err = network.Parse(example("anzai.json"))
	if err != nil {
		return err
	}
	r.Analysis, err = orbit.Analyze(ctx, r.Printed, orbit.Options{})
	if err != nil {
		return err
	}
	spec, err := gait.Parse(example("hexapod.yaml"))
	if err != nil {
		return err
	}
	r.Designed, err = design.Design(ctx, spec, design.Options{})
	return err
}

func (r *Rhythm) simulate(ctx context.Context) error {
	core, err := verilog.Controller(r.Printed)
	if err != nil {
		return err
	}
	r.Switching, err = simulate(ctx, core)
	return err
}

// SwitchingTicks returns the simulated controller's state in each cycle, with the mode that takes it to the next.
func (r *Rhythm) SwitchingTicks() (ticks []network.Tick) {
	mode, out := r.Switching.Reader("mode"), r.Switching.Reader("out")
	changes := r.Switching.Changes // the state changes in every cycle
	for i, change := range changes[:len(changes)-1] {
		ticks = append(ticks, network.Tick{Step: i, Mode: int(mode(changes[i+1])), State: network.FromBits(len(r.Printed.Neurons), uint64(out(change)))})
	}
	return ticks
}
