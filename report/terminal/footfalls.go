package terminal

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/rivo/uniseg"

	"example.com/ashinami/network"
)

// A panel of so many steps, at two columns each, fits a terminal of 80 columns. Its ruler numbers every sixth.
const (
	stepsInPanel = 36
	stepsInRuler = 6
)

// Footfalls draws the steps of a network, with a row for each neuron, in panels that fit a terminal.
func Footfalls(out io.Writer, net *network.Network, ticks iter.Seq[network.Tick]) error {
	margin := len("step")
	for _, name := range net.Neurons {
		margin = max(margin, uniseg.StringWidth(name))
	}
	margin += 2
	var labels []string
	for _, name := range net.Neurons {
		labels = append(labels, pad(name, margin))
	}
	var panel []network.Tick
	var text bytes.Buffer
	flush := func() error {
		writeHeading(&text, net, panel, margin)
		for neuron, label := range labels {
			text.WriteString(label)
			for _, tick := range panel {
				if tick.State.On(neuron) {
					text.WriteString("██")
				} else {
					text.WriteString("· ")
				}
			}
			text.WriteByte('\n')
		}
		panel = panel[:0]
		_, err := text.WriteTo(out)
		return err
	}
	for tick := range ticks {
		panel = append(panel, tick)
		if len(panel) == stepsInPanel {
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

// writeHeading writes the names of a panel's modes, and its ruler.
func writeHeading(text *bytes.Buffer, net *network.Network, panel []network.Tick, margin int) {
	if panel[0].Step > 0 {
		text.WriteByte('\n')
	}
	for _, line := range modeLines(net, panel) {
		fmt.Fprintln(text, pad("", margin)+line)
	}
	ruler := ""
	for column := 0; column < len(panel); column += stepsInRuler {
		ruler = pad(ruler, 2*column) + fmt.Sprint(panel[column].Step)
	}
	fmt.Fprintln(text, pad("step", margin)+ruler)
}

// modeLines names each mode above the step where it starts, on as many lines as keep the names apart.
func modeLines(net *network.Network, panel []network.Tick) (lines []string) {
	for column, tick := range panel {
		if column > 0 && tick.Mode == panel[column-1].Mode {
			continue
		}
		free := slices.IndexFunc(lines, func(line string) bool { return uniseg.StringWidth(line) < 2*column })
		if free < 0 {
			free = len(lines)
			lines = append(lines, "")
		}
		lines[free] = pad(lines[free], 2*column) + "|" + net.Modes[tick.Mode].Name
	}
	return lines
}
