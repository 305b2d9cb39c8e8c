package project

import (
	"bytes"
	"io"

	"example.com/ashinami/fit"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/papers"
	"example.com/ashinami/report"
	"example.com/ashinami/report/terminal"
)

// Report returns a report alone, with its figures in any of report.Formats. Written beside the model that it is
// about, it replaces only the report that was there.
func Report(page *report.Report, formats ...string) (*Result, error) {
	r := &Result{outdates: func(*outdir.Folder, string) func(string) bool { return report.IsFile }}
	return r, r.AddReport(page, formats...)
}

// Fit returns a fit's report, the fitted experiment, and its estimates and predictions as CSV.
func Fit(data *fit.Data, fitted *fit.Result, formats ...string) (*Result, error) {
	r := &Result{tables: []outdir.Stream{
		outdir.Bytes(FittedFile, fitted.File()),
		{Name: "estimates.csv", Write: fitted.WriteEstimates},
		{Name: "predictions.csv", Write: func(w io.Writer) error { return fitted.WritePredictions(w, data) }},
	}}
	return r, r.AddReport(report.Fit(data, fitted), formats...)
}

// Papers returns the report on both papers, its text as results.txt, and the waveforms that were simulated.
func Papers(p *papers.Reproduction, formats ...string) (*Result, error) {
	var text bytes.Buffer
	terminal.Papers(&text, p)
	r := &Result{Files: map[string][]byte{"results.txt": text.Bytes()}}
	if s := p.Rhythm.Switching; s != nil {
		r.Files["switching.vcd"] = s.VCD(s.Core)
	}
	if s := p.Learning.Waveform; s != nil {
		r.Files["conditioning.vcd"] = s.VCD(s.Core)
		r.Files["conditioning.csv"] = p.Learning.TrialsCSV()
	}
	return r, r.AddReport(report.Papers(p), formats...)
}
