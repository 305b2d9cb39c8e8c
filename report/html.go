package report

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/identifier"
	"example.com/ashinami/report/internal/figure"
)

// page has the templates, and the styles and scripts that they take in.
//
//go:embed page
var page embed.FS

// include returns a file of the page as trusted code.
func include[Code template.CSS | template.JS](name string) (Code, error) {
	text, err := page.ReadFile("page/" + name)
	return Code(text), err
}

func (r *Report) hasPanel() bool {
	return slices.ContainsFunc(r.Sections, func(s *Section) bool { return s.live != nil || s.walk != nil })
}

// HTML returns the report as a page.
func (r *Report) HTML() ([]byte, error) {
	parsed, err := template.New(pageFile).Funcs(template.FuncMap{
		"style":     include[template.CSS],
		"script":    include[template.JS],
		"hasPanel":  (*Report).hasPanel,
		"panel":     func(s *Section) *live { return s.live },
		"walkPanel": func(s *Section) *walkPanel { return s.walk },
		"figures":   func(s *Section) []*figure.Figure { return s.figures },
		"svg":       func(f *figure.Figure) template.HTML { return template.HTML(f.SVG()) }, // it escapes its own text
	}).ParseFS(page, "page/*.html")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := parsed.Execute(&html, r); err != nil {
		return nil, err
	}
	return html.Bytes(), nil
}

// Formats lists those in which figures can be saved.
var Formats = []string{"svg", "pdf", "png"}

const pageFile = "report.html"

// IsFile reports whether a name is one that Files can return.
func IsFile(name string) bool {
	isFigure, _ := filepath.Match("figure[0-9][0-9]*_*", name)
	return isFigure || name == pageFile
}

// Files returns report.html and, if any formats are given, each figure in those and its data as CSV.
func (r *Report) Files(formats ...string) (map[string][]byte, error) {
	html, err := r.HTML()
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{pageFile: html}
	var figures []*figure.Figure
	for _, section := range r.Sections {
		figures = append(figures, section.figures...)
	}
	var printer figure.Printer
	writers := map[string]func(*figure.Figure) ([]byte, error){
		"svg": func(f *figure.Figure) ([]byte, error) { return f.SVG(), nil },
		"pdf": printer.PDF,
		"png": printer.PNG,
	}
	for _, given := range formats {
		choice, err := diag.Choose("format", given, Formats)
		if err != nil {
			return nil, err
		}
		format := Formats[choice]
		for i, f := range figures {
			subject, _, _ := strings.Cut(f.Title, ".")
			name := fmt.Sprintf("figure%02d_%s", i+1, strings.ToLower(identifier.Word(subject)))
			files[name+".csv"] = f.CSV()
			files[name+"."+format], err = writers[format](f)
			if err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}
