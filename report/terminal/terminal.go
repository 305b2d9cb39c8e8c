// Package terminal writes results as plain text, laid out for a terminal. Its functions leave a failure to write with
// the writer, as a bufio.Writer keeps it, unless their output can be endless.
package terminal

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"example.com/ashinami/report"
)

// Table lines up columns by their width on a terminal.
func Table(out io.Writer, indent string, rows [][]string) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			line += pad(cell, widths[i]+2)
		}
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0))
}

// Report prints all of a report but its figures.
func Report(out io.Writer, r *report.Report) {
	fmt.Fprintf(out, "%s: %s\n", r.Title, r.Finding)
	for _, s := range r.Sections {
		if s.Points == nil && s.Table == nil {
			continue
		}
		fmt.Fprintf(out, "\n%s\n", s.Title)
		for _, point := range s.Points {
			fmt.Fprintln(out, " ", point)
		}
		Table(out, "  ", s.Table)
	}
}
