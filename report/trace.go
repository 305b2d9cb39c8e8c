package report

import (
	"io"
	"iter"
	"math/bits"
	"time"

	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/internal/vcd"
	"example.com/ashinami/network"
)

// WriteTraceCSV writes a row for each step of a network.
func WriteTraceCSV(out io.Writer, net *network.Network, ticks iter.Seq[network.Tick]) error {
	table := tidy.NewWriter(out, append([]string{"step", "mode"}, net.Neurons...)...)
	modes := tidy.Texts(net.ModeNames())
	for tick := range ticks {
		row := table.Row().Int(tick.Step).Cells(modes[tick.Mode])
		for i := range net.Neurons {
			row = row.Bool(tick.State.On(i))
		}
		if _, err := table.Write(row.End()); err != nil {
			return err
		}
	}
	return table.Flush()
}

// WriteTraceVCD writes the steps of a network as a value change dump, for a waveform viewer.
func WriteTraceVCD(out io.Writer, net *network.Network, ticks iter.Seq[network.Tick], stepTime time.Duration) error {
	signals := []vcd.Signal{{Name: "mode", Width: max(bits.Len(uint(len(net.Modes)-1)), 1)}}
	for _, name := range net.Neurons {
		signals = append(signals, vcd.Signal{Name: name, Width: 1})
	}
	dump := vcd.NewWriter(out, net.Name, signals)
	values := make([]uint64, len(signals))
	var now time.Duration
	for tick := range ticks {
		values[0] = uint64(tick.Mode)
		for i := range net.Neurons {
			values[1+i] = 0
			if tick.State.On(i) {
				values[1+i] = 1
			}
		}
		if err := dump.Sample(now, values); err != nil {
			return err
		}
		now += stepTime
	}
	return dump.End(now)
}
