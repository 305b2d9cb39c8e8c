// Package report turns results into a Report, which is written as one HTML file that needs nothing else, and into JSON
// and CSV. Package terminal has the same results as plain text.
package report

import (
	"fmt"

	"example.com/ashinami/report/internal/figure"
)

// Report is a finding, and the sections that bear it out.
type Report struct {
	Title, Finding string
	Sections       []*Section
}

// Section shows each part that it has, in this order.
type Section struct {
	Title  string
	Points []string
	Table  [][]string // the first row is the header

	live    *live      // a panel that runs a network
	walk    *walkPanel // a panel that runs a robot
	figures []*figure.Figure
}

// mostSections is how many modes or groups get a section, which keeps a report small.
const mostSections = 8

func (r *Report) add(title string, points ...string) *Section {
	r.Sections = append(r.Sections, &Section{Title: title, Points: points})
	return r.Sections[len(r.Sections)-1]
}

// shown returns how many of some things get a section, and says so if that is not all.
func (r *Report) shown(count int, things string) int {
	if count > mostSections {
		first := r.Sections[0]
		first.Points = append(first.Points, fmt.Sprintf("Only the first %d of the %d %s are drawn.", mostSections, count, things))
	}
	return min(count, mostSections)
}

// draw adds the figures that are not nil.
func (s *Section) draw(figures ...*figure.Figure) {
	for _, f := range figures {
		if f != nil {
			s.figures = append(s.figures, f)
		}
	}
}

// inFigures makes as many figures as it takes to give each of some series its own colour. It calls draw with the
// range of the series for each.
func inFigures(series int, draw func(first, end int) *figure.Figure) (figures []*figure.Figure) {
	for first := 0; first < series; first += len(figure.Palette) {
		figures = append(figures, draw(first, min(first+len(figure.Palette), series)))
	}
	return figures
}
