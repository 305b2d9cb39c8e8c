package verilog

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// voting writes threshold functions, and notes which Verilog functions they call. Each width is 0 if there is no call.
type voting struct {
	Majority bool
	// TallyWidth is for at_least, which is plain logic: synthesis packs a small one into a single LUT.
	TallyWidth int
	// SumWidth is for ones, whose adders are smaller once there are many inputs.
	SumWidth int
}

const widestTally = 9

// SumBits is the width of what ones returns.
func (v voting) SumBits() int { return bits.Len(uint(v.SumWidth)) }

// atLeast returns the expression that a quorum of the terms are true. The functions are as wide as their widest
// call, so the expression is final only after every call has been made once.
func (v *voting) atLeast(quorum int, terms []string) string {
	switch n := len(terms); {
	case quorum == 0:
		return "1'b1"
	case quorum > n:
		return "1'b0"
	case quorum == 1:
		return wrap(terms, " |")
	case quorum == n:
		return wrap(terms, " &")
	case n == 3:
		v.Majority = true
		return "majority(" + votes(terms, n) + ")"
	case n <= widestTally:
		v.TallyWidth = max(v.TallyWidth, n)
		return fmt.Sprintf("at_least(%d, %s)", quorum, votes(terms, v.TallyWidth))
	}
	v.SumWidth = max(v.SumWidth, len(terms))
	return fmt.Sprintf("ones(%s) >= %d'd%d", votes(terms, v.SumWidth), v.SumBits(), quorum)
}

func votes(terms []string, width int) string {
	if spare := width - len(terms); spare > 0 {
		terms = append(slices.Clip(terms), fmt.Sprintf("%d'd0", spare))
	}
	return "{" + wrap(terms, ",") + "}"
}

// wrap joins terms, eight to a line.
func wrap(terms []string, separator string) string {
	var lines []string
	for line := range slices.Chunk(terms, 8) {
		lines = append(lines, strings.Join(line, separator+" "))
	}
	return strings.Join(lines, separator+"\n        ")
}
