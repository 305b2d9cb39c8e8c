package eda

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
)

// ClockLimit places and routes an iCE40 netlist on a UP5K with nextpnr, and returns its highest clock in MHz.
// It returns 0 for a core with no path from one flip-flop to another, or with more ports than the chip has pins.
func (n *Netlist) ClockLimit(ctx context.Context) (float64, error) {
	pins := 39
	for _, port := range n.module.Ports {
		pins -= len(port.Bits)
	}
	if err := NextPNR.Find(); err != nil || pins < 0 {
		return 0, err
	}
	w, err := newWorkshop(map[string][]byte{"netlist.json": n.json})
	if err != nil {
		return 0, err
	}
	defer w.remove()
	if _, err := w.run(ctx, NextPNR.Command, "--quiet", "--up5k", "--package", "sg48", "--json", "netlist.json",
		"--seed", "1", "--timing-allow-fail", "--report", "report.json"); err != nil {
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
		megahertz = min(cmp.Or(megahertz, clock.Achieved), clock.Achieved)
	}
	return megahertz, nil
}
