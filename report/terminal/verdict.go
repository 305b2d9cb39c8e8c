package terminal

import (
	"fmt"
	"io"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/network"
)

// mostReplayed is the most steps that are worked out again to show where a counterexample ends.
const mostReplayed = 10_000

// Verdict says whether every state reaches a mode's orbit within some steps. The counterexample is "" if it does.
func Verdict(out io.Writer, mode network.Mode, within int, counterexample network.State) {
	claim := fmt.Sprintf("in mode %s, every state reaches the orbit of %s (period %d) within %s", mode.Name, mode.Orbit[0], len(mode.Orbit), prose.Count(within, "step"))
	if counterexample == "" {
		fmt.Fprintf(out, "Proven: %s.\n", claim)
		return
	}
	fmt.Fprintf(out, "Refuted: %s. This one does not:\n", claim)
	last := within
	if within > mostReplayed {
		last = shownRows - 1
	}
	state := counterexample
	for step := range last + 1 {
		if step < shownRows || step == within {
			fmt.Fprintf(out, "  step %-4d %s\n", step, state)
		}
		state = mode.Step(state)
	}
}
