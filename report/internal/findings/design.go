package findings

import (
	"fmt"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/prose"
)

// Headline says what a design is.
func Headline(result *design.Result) string {
	net := result.Network
	return fmt.Sprintf("%s: %s on %s, about %s", net.Name, prose.Count(len(net.Outputs()), "output"), result.Kind, prose.Count(result.LUTs, "LUT"))
}

// Notes says where a design departs from the plainest reading of its spec, and why.
func Notes(spec *gait.Spec, result *design.Result) (notes []string) {
	for _, g := range spec.Gaits {
		if g.Rounding != "" {
			notes = append(notes, fmt.Sprintf("Gait %s: %s.", g.Name, g.Rounding))
		}
	}
	if result.Relaxed != "" {
		notes = append(notes, fmt.Sprintf("The design is relaxed from 3-1 neurons with none hidden, because %s.", result.Relaxed))
	}
	if hidden := result.Kind.Hidden; hidden > result.LeastHidden {
		notes = append(notes, fmt.Sprintf("No design with fewer hidden neurons was found; the least possible is at least %d.", result.LeastHidden))
	} else if hidden > 0 {
		notes = append(notes, "It is proven that no design within the limits has fewer hidden neurons.")
	}
	if result.Kind.Hidden > 0 {
		notes = append(notes, "Those bounds, and the ones on recovery, are for hidden neurons that repeat with the gait.")
	}
	return notes
}

// Proof says what was established about a design, a sentence for each claim.
func Proof(spec *gait.Spec, result *design.Result) []string {
	claims := []string{fmt.Sprintf("In every mode, all %s states lead to the gait.", prose.PowerOfTwo(len(result.Network.Neurons)))}
	longest := 1
	for _, mode := range result.Analysis {
		for _, s := range mode.Switches {
			longest = max(longest, s.Longest())
		}
	}
	if len(spec.Gaits) > 1 {
		claims = append(claims, fmt.Sprintf("A switch from any step of any gait reaches the new gait within %s.", prose.Count(longest, "step")))
	}
	if len(spec.NeverTogether) > 0 {
		claims = append(claims, "No step, from any state in any mode, turns on a set in never_together.")
	}
	if len(spec.Toppling) > 0 {
		claims = append(claims, "Every step, from any state in any mode, leaves the centre of mass supported.")
		if spec.Footing != "" {
			claims = append(claims, "That is for "+spec.Footing+".")
		}
	}
	return claims
}

// Recoveries returns a table with a header, and a row for each gait.
func Recoveries(result *design.Result) [][]string {
	rows := [][]string{{"mode", "gait", "period", "recovery", "after one flipped bit"}}
	for m, mode := range result.Analysis {
		recovery, verdict := result.Recoveries[m], "optimal"
		if !recovery.Optimal() {
			verdict = fmt.Sprintf("the least possible is at least %d", recovery.Bound)
		}
		flip := "not followed"
		if steps, _ := mode.WorstFlip(); mode.Flips != nil {
			flip = prose.Count(steps, "step")
		}
		rows = append(rows, []string{fmt.Sprint(m), mode.Name, fmt.Sprint(mode.Gait().Period),
			fmt.Sprintf("%s (%s)", prose.Count(recovery.Steps, "step"), verdict), flip})
	}
	return rows
}
