package eda

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"example.com/ashinami/fpga"
)

// clockLimit places and routes a netlist on its family's reference part, and returns its highest clock in MHz.
// It returns 0 for a core with no path from one flip-flop to another, or with more ports than the part has pins.
func (n *Netlist) clockLimit(ctx context.Context) (float64, error) {
	flow := n.Family.Open
	pins := 0
	for _, port := range n.module.Ports {
		pins += len(port.Bits)
	}
	if pins > flow.Reference.Pins {
		return 0, nil
	}
	w, err := newWorkDir(map[string][]byte{"netlist.json": n.json})
	if err != nil {
		return 0, err
	}
	defer w.remove()
	return w.place(ctx, flow, flow.Reference, "--timing-allow-fail")
}

// place runs nextpnr on netlist.json, with a fixed seed so that the result repeats. It returns the limit of the
// slowest clock, in MHz.
func (w workDir) place(ctx context.Context, flow *fpga.OpenFlow, part fpga.Part, options ...string) (float64, error) {
	usual := []string{"--quiet", "--json", "netlist.json", "--seed", "1", "--report", "report.json"}
	if _, err := w.run(ctx, flow.Placer.Command, slices.Concat(usual, flow.Select(part), options)...); err != nil {
		return 0, err
	}
	return readClockLimit(w.path("report.json"))
}

func readClockLimit(path string) (megahertz float64, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var report struct {
		Fmax map[string]struct{ Achieved float64 }
	}
	if err := json.Unmarshal(data, &report); err != nil {
		return 0, fmt.Errorf("reading the report from nextpnr: %w", err)
	}
	for _, clock := range report.Fmax {
		if megahertz == 0 || clock.Achieved < megahertz {
			megahertz = clock.Achieved
		}
	}
	return megahertz, nil
}
