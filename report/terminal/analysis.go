package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
	"example.com/ashinami/report/internal/findings"
)

// shownRows is the most rows of one kind that the text shows, which is one screen.
const shownRows = 24

// Inputs names a network's nodes that have no rule, and those of them that may be misspelled.
func Inputs(out io.Writer, net *network.Network) {
	for _, note := range findings.Inputs(net) {
		fmt.Fprintln(out, note)
	}
}

// Analysis prints the orbits of each mode, its switches, and its recovery from a flipped bit.
func Analysis(out io.Writer, net *network.Network, modes []orbit.Mode) {
	n := len(net.Neurons)
	fmt.Fprintf(out, "%s: %s, %s states, %s\n", net.Name, prose.Count(n, "neuron"), prose.PowerOfTwo(n), prose.Count(len(modes), "mode"))
	fmt.Fprintf(out, "A state gives, in order: %s\n", strings.Join(net.Neurons, " "))
	Inputs(out, net)
	if net.Start != "" {
		fmt.Fprintf(out, "This analysis is of every state. The starting values give %s, with any that is Random off, and run starts there.\n", net.Start)
	}
	for _, mode := range modes {
		fmt.Fprintf(out, "\nMode %s: %s\n\n", mode.Name, findings.Mode(mode))
		printAttractors(out, mode, n)
		for _, s := range mode.Switches {
			printSwitch(out, s, mode.Gait())
		}
		switch {
		case mode.Flips != nil:
			printFlips(out, net.Neurons, mode)
		case mode.Finished && mode.StoppedBy != "":
			fmt.Fprintf(out, "\n  The %s stopped the analysis before all switches and flipped bits were followed.\n", mode.StoppedBy)
		case mode.Counted():
			fmt.Fprintln(out, "\n  Orbit 1 is too long for its switches and flipped bits to be followed.")
		}
	}
}

func printAttractors(out io.Writer, mode orbit.Mode, neurons int) {
	share := func(count uint64) string {
		return fmt.Sprintf("%s (%s)", prose.Number(count), prose.Percent(count, 1<<neurons))
	}
	rows := [][]string{{"orbit", "period", "basin", "falls in directly", "longest transient", "first state"}}
	if !mode.Counted() {
		rows[0] = slices.Delete(rows[0], 2, 5)
	}
	for i, a := range shown(mode.Attractors) {
		row := []string{fmt.Sprint(i + 1), prose.Number(a.Period)}
		if mode.Counted() {
			row = append(row, share(a.Basin), share(a.Direct()), prose.Number(a.MaxTransient))
		}
		rows = append(rows, append(row, string(a.States[0])))
	}
	printRows(out, rows, mode.Count)
}

func printSwitch(out io.Writer, s orbit.Switch, gait orbit.Attractor) {
	verdict := "takes up to " + prose.Count(s.Longest(), "step")
	switch s.Longest() {
	case 0, 1:
		verdict = "is smooth"
	case orbit.Never:
		verdict = "can miss orbit 1"
	}
	fmt.Fprintf(out, "\n  The switch from %s %s:\n", s.From, verdict)
	rows := [][]string{{"state", "lands on", ""}}
	for _, landing := range shown(s.Landings) {
		fate := fmt.Sprintf("step %d of orbit 1", slices.Index(gait.States, landing.Next)+1)
		if landing.Steps == orbit.Never {
			fate = "ends on another orbit"
		} else if landing.Steps > 1 {
			fate = prose.Count(landing.Steps-1, "more step") + " to orbit 1"
		}
		rows = append(rows, []string{string(landing.State), string(landing.Next), fate})
	}
	printRows(out, rows, uint64(len(s.Landings)))
}

func printFlips(out io.Writer, neurons []string, mode orbit.Mode) {
	longest, lost := mode.WorstFlip()
	fmt.Fprintf(out, "\n  Steps back to orbit 1 after one flipped bit (at most %d", longest)
	if lost > 0 {
		fmt.Fprintf(out, "; x marks the %d that end on another orbit", lost)
	}
	fmt.Fprintln(out, "):")
	rows := [][]string{append([]string{"state"}, neurons...)}
	for t, flips := range shown(mode.Flips) {
		row := []string{string(mode.Gait().States[t])}
		for _, steps := range flips {
			if steps == orbit.Never {
				row = append(row, "x")
			} else {
				row = append(row, fmt.Sprint(steps))
			}
		}
		rows = append(rows, row)
	}
	printRows(out, rows, uint64(len(mode.Flips)))
}

func shown[T any](items []T) []T { return items[:min(len(items), shownRows)] }

// printRows prints a header and some of a total number of rows, and says if there are more.
func printRows(out io.Writer, rows [][]string, total uint64) {
	Table(out, "  ", rows)
	if more := total - uint64(len(rows)-1); more > 0 {
		fmt.Fprintf(out, "  and %s more; --json lists up to --list of them\n", prose.Number(more))
	}
}
