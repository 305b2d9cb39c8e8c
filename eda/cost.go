package eda

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"example.com/ashinami/verilog"
)

// Cost is what a core takes on each family of FPGA.
type Cost struct {
	Series7 *Netlist `json:"xc7"`
	ICE40   *Netlist `json:"ice40"`
	// Activity is that of the 7-series netlist.
	Activity Activity `json:"activity"`
	// ClockMHz is the limit on an iCE40 UP5K, or 0 if it was not found.
	ClockMHz float64 `json:"ice40_clock_mhz,omitempty"`
}

// ToggleCycles is the most of a protocol that toggles are counted over.
const ToggleCycles = 10_000_000

// Measure synthesises source, which is a core's Verilog as it now stands. Without nextpnr it leaves out the clock.
// With ErrNetlistDiffers, it still gives all but the activity.
func Measure(ctx context.Context, core *verilog.Core, source []byte) (cost Cost, err error) {
	group, ctx := errgroup.WithContext(ctx)
	var differs error
	group.Go(func() (err error) {
		if cost.Series7, err = Synthesize(ctx, Series7, core.Name, source); err == nil {
			cost.Activity, err = cost.Series7.Toggles(ctx, core, ToggleCycles)
		}
		if errors.Is(err, ErrNetlistDiffers) {
			differs, err = err, nil
		}
		return err
	})
	group.Go(func() (err error) {
		if cost.ICE40, err = Synthesize(ctx, ICE40, core.Name, source); err == nil && NextPNR.Find() == nil {
			cost.ClockMHz, err = cost.ICE40.ClockLimit(ctx)
		}
		return err
	})
	err = group.Wait()
	return cost, cmp.Or(err, differs)
}
