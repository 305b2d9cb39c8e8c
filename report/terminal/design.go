package terminal

import (
	"fmt"
	"io"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/report/internal/findings"
)

// Design prints what a design is, and what was proven of it.
func Design(out io.Writer, spec *gait.Spec, result *design.Result) {
	fmt.Fprintf(out, "%s\n\n", findings.Headline(result))
	Table(out, "  ", findings.Recoveries(result))
	for _, note := range findings.Notes(spec, result) {
		fmt.Fprintf(out, "\n%s\n", note)
	}
	fmt.Fprintln(out, "\nProven:")
	for _, claim := range findings.Proof(spec, result) {
		fmt.Fprintln(out, " ", claim)
	}
}
