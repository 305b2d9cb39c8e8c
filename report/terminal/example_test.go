package terminal_test

import (
	"os"

	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
)

// Columns line up by their width on a terminal, in which a kanji takes two places.
func ExampleReport() {
	terminal.Report(os.Stdout, &report.Report{Title: "cues", Finding: "Both were learned.", Sections: []*report.Section{
		{Title: "Strengths", Table: [][]string{{"cue", "V"}, {"光", "0.9"}, {"tone", "0.4"}}},
	}})
	// Output:
	// cues: Both were learned.
	//
	// Strengths
	//   cue   V
	//   光    0.9
	//   tone  0.4
}
