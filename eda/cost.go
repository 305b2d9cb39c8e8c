package eda

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/ashinami/fpga"
	"example.com/ashinami/verilog"
)

// Cost is what a core takes on each family of FPGA.
type Cost struct {
	// Netlists is in the order of fpga.Families.
	Netlists []*Netlist
	// Activity is that of the netlist for ToggleFamily.
	Activity Activity
}

// On returns the netlist for a family.
func (c Cost) On(family *fpga.Family) *Netlist {
	return c.Netlists[slices.Index(fpga.Families, family)]
}

// ToggleCycles is the most of a protocol that toggles are counted over, which keeps the count to some seconds.
const ToggleCycles = 10_000_000

// Measure synthesises source, which is a core's Verilog as it now stands. It leaves out the clock limit of a family
// whose placer is not installed. With ErrNetlistDiffers, it still gives all but the activity. A core that
// holds another may use block RAM, and gets neither an activity nor a clock limit.
func Measure(ctx context.Context, core *verilog.Core, source []byte) (Cost, error) {
	cost := Cost{Netlists: make([]*Netlist, len(fpga.Families))}
	var differs error
	group, ctx := errgroup.WithContext(ctx)
	for i, family := range fpga.Families {
		group.Go(func() error {
			if core.Uses != nil {
				var err error
				cost.Netlists[i], err = synthesize(ctx, family, "", core.Name, source)
				return err
			}
			netlist, err := Synthesize(ctx, family, core.Name, source)
			if err != nil {
				return err
			}
			cost.Netlists[i] = netlist
			if family == ToggleFamily {
				cost.Activity, err = netlist.Toggles(ctx, core, ToggleCycles)
				if errors.Is(err, ErrNetlistDiffers) {
					differs = err
				} else if err != nil {
					return err
				}
			}
			if family.Open == nil || Tool(family.Open.Placer).Find() != nil {
				return nil
			}
			netlist.ClockMHz, err = netlist.clockLimit(ctx)
			return err
		})
	}
	err := group.Wait()
	return cost, cmp.Or(err, differs)
}

// MarshalJSON writes each netlist under its family's name, then the activity, and then each clock limit that was found.
func (c Cost) MarshalJSON() ([]byte, error) {
	type member struct {
		name  string
		value any
	}
	var netlists, clocks []member
	for _, n := range c.Netlists {
		netlists = append(netlists, member{n.Family.Name, n})
		if n.ClockMHz > 0 {
			clocks = append(clocks, member{n.Family.Name + "_clock_mhz", n.ClockMHz})
		}
	}
	var members [][]byte
	for _, m := range slices.Concat(netlists, []member{{"activity", c.Activity}}, clocks) {
		value, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		members = append(members, fmt.Appendf(nil, "%q:%s", m.name, value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}
