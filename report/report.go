// Package report writes results as one HTML file that needs nothing else, and saves its figures.
package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"strings"

	"example.com/ashinami/internal/identifier"
	"example.com/ashinami/report/internal/figure"
)

// Report is a finding, and the sections that bear it out.
type Report struct {
	Title, Finding string
	Sections       []*Section
}

// Section shows each part that it has, in this order.
type Section struct {
	Title   string
	Points  []string
	Table   [][]string // the first row is the header
	Live    *live
	Figures []*figure.Figure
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
			s.Figures = append(s.Figures, f)
		}
	}
}

//go:embed report.html
var page string

// Formats lists those in which figures can be saved.
var Formats = []string{"svg", "pdf", "png"}

// FigurePattern matches the name of any saved figure.
const FigurePattern = "figure[0-9][0-9]*_*"

// Files returns report.html and, if any formats are given, each figure in those and its data as CSV.
func (r *Report) Files(formats ...string) (map[string][]byte, error) {
	svg := func(f *figure.Figure) template.HTML { return template.HTML(f.SVG()) } // it escapes its own text
	parsed, err := template.New("").Funcs(template.FuncMap{"svg": svg}).Parse(page)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := parsed.Execute(&html, r); err != nil {
		return nil, err
	}
	files, number := map[string][]byte{"report.html": html.Bytes()}, 0
	var printer figure.Printer
	writers := map[string]func(*figure.Figure) ([]byte, error){
		"svg": func(f *figure.Figure) ([]byte, error) { return f.SVG(), nil }, "pdf": printer.PDF, "png": printer.PNG,
	}
	for _, section := range r.Sections {
		for _, f := range section.Figures {
			number++
			subject, _, _ := strings.Cut(f.Title, ".")
			name := fmt.Sprintf("figure%02d_%s", number, strings.ToLower(identifier.Word(subject)))
			for _, format := range formats {
				files[name+".csv"] = f.CSV()
				if files[name+"."+format], err = writers[format](f); err != nil {
					return nil, err
				}
			}
		}
	}
	return files, nil
}

// inFigures makes as many figures as it takes to give each of some series its own colour. It calls draw with the
// range of the series for each.
func inFigures(series int, draw func(first, end int) *figure.Figure) (figures []*figure.Figure) {
	for first := 0; first < series; first += len(figure.Palette) {
		figures = append(figures, draw(first, min(first+len(figure.Palette), series)))
	}
	return figures
}
