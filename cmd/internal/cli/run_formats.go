package cli

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"slices"
	"time"

	"github.com/rivo/uniseg"

	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/internal/vcd"
	"example.com/ashinami/network"
)

func level(s network.State, neuron int) int {
	if s.On(neuron) {
		return 1
	}
	return 0
}

func writeTraceCSV(out io.Writer, net *network.Network, ticks iter.Seq[network.Tick]) error {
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

func writeTraceVCD(out io.Writer, net *network.Network, ticks iter.Seq[network.Tick], stepTime time.Duration) error {
	signals := []vcd.Signal{{Name: "mode", Width: max(bits.Len(uint(len(net.Modes)-1)), 1)}}
	for _, name := range net.Neurons {
		signals = append(signals, vcd.Signal{Name: name, Width: 1})
	}
	dump, values := vcd.NewWriter(out, net.Name, signals), make([]uint64, len(signals))
	var now time.Duration
	for tick := range ticks {
		values[0] = uint64(tick.Mode)
		for i := range net.Neurons {
			values[1+i] = uint64(level(tick.State, i))
		}
		if err := dump.Sample(now, values); err != nil {
			return err
		}
		now += stepTime
	}
	return dump.End(now)
}

// writeFootfalls draws a row for each neuron and two columns for each step, in panels that fit a terminal.
func writeFootfalls(out io.Writer, net *network.Network, ticks iter.Seq[network.Tick]) error {
	const stepsInPanel = 36
	margin := 2 + slices.Max(append(mapped(net.Neurons, uniseg.StringWidth), len("step")))
	labels := mapped(net.Neurons, func(name string) string { return pad(name, margin) })
	var panel []network.Tick
	var text bytes.Buffer
	flush := func() error {
		text.Reset()
		if panel[0].Step > 0 {
			text.WriteByte('\n')
		}
		for _, line := range modeLines(net, panel) {
			fmt.Fprintln(&text, pad("", margin)+line)
		}
		ruler := ""
		for column := 0; column < len(panel); column += 6 {
			ruler = pad(ruler, 2*column) + fmt.Sprint(panel[column].Step)
		}
		fmt.Fprintln(&text, pad("step", margin)+ruler)
		for i, label := range labels {
			text.WriteString(label)
			for _, tick := range panel {
				text.WriteString([]string{"· ", "██"}[level(tick.State, i)])
			}
			text.WriteByte('\n')
		}
		panel = panel[:0]
		_, err := text.WriteTo(out)
		return err
	}
	for tick := range ticks {
		if panel = append(panel, tick); len(panel) == stepsInPanel {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	if len(panel) == 0 {
		return nil
	}
	return flush()
}

// modeLines names each mode above the step where it starts, on as many lines as keep the names apart.
func modeLines(net *network.Network, panel []network.Tick) (lines []string) {
	for column, tick := range panel {
		if column > 0 && tick.Mode == panel[column-1].Mode {
			continue
		}
		free := slices.IndexFunc(lines, func(line string) bool { return uniseg.StringWidth(line) < 2*column })
		if free < 0 {
			free, lines = len(lines), append(lines, "")
		}
		lines[free] = pad(lines[free], 2*column) + "|" + net.Modes[tick.Mode].Name
	}
	return lines
}
