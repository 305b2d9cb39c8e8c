package eda

import (
	"bytes"
	"math"
	"slices"
	"time"

	"example.com/ashinami/internal/vcd"
	"example.com/ashinami/verilog"
)

// VCD returns the waveform as a value change dump, in which a cycle lasts the core's CycleTime.
func (w *Waveform) VCD(core *verilog.Core) []byte {
	var signals []vcd.Signal
	for _, s := range w.Signals {
		signals = append(signals, vcd.Signal{Name: s.Name, Width: s.Width})
	}
	at := func(cycle int) time.Duration { return time.Duration(math.Round(float64(cycle) * core.CycleTime * 1e9)) }
	var text bytes.Buffer
	dump := vcd.NewWriter(&text, core.Name, signals)
	for _, change := range w.Changes {
		dump.Sample(at(change.Cycle), change.Values) // a buffer cannot fail
	}
	dump.End(at(w.Cycles + 1))
	return text.Bytes()
}

// Reader returns the function that gives a signal's value in a change, with its sign if it has one.
func (w *Waveform) Reader(name string) func(Change) int64 {
	i := slices.IndexFunc(w.Signals, func(s verilog.Signal) bool { return s.Name == name })
	spare := 0
	if w.Signals[i].Format == verilog.Signed {
		spare = 64 - w.Signals[i].Width
	}
	return func(c Change) int64 { return int64(c.Values[i]) << spare >> spare }
}
