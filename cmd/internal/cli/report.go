package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/outdir"
	"example.com/ashinami/report"
)

// figureFormats is the value of the flag that saves a report's figures.
type figureFormats []string

func figuresFlag(cmd *cobra.Command) *figureFormats {
	formats := new(figureFormats)
	cmd.Flags().Var(formats, "figures", "also save each figure as "+strings.Join(report.Formats, ",")+" or some of those, with its data as CSV")
	return formats
}

func (f *figureFormats) String() string { return strings.Join(*f, ",") }
func (f *figureFormats) Type() string   { return "FORMATS" }

func (f *figureFormats) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		i, err := diag.Choose("format", strings.TrimSpace(name), report.Formats)
		if err != nil {
			return err
		}
		*f = append(*f, report.Formats[i])
	}
	return nil
}

// addTo adds a report and its figures to the files.
func (f *figureFormats) addTo(files outdir.Files, r *report.Report) error {
	pages, err := r.Files(*f...)
	maps.Copy(files, pages)
	return err
}

// reportFlags adds the flags of a command whose report is optional. The function that it returns makes and writes one,
// with any other files, if one was asked for.
func reportFlags(cmd *cobra.Command) func(func() (*report.Report, error), ...outdir.Stream) error {
	dir, formats := cmd.Flags().StringP("output", "o", "", "also write report.html to the folder `DIR`"), figuresFlag(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if *dir == "" && len(*formats) > 0 {
			return usageError(cmd, errors.New("--figures needs a folder; add -o DIR"))
		}
		return nil
	}
	return func(make func() (*report.Report, error), others ...outdir.Stream) error {
		if *dir == "" {
			return nil
		}
		r, err := make()
		if err != nil {
			return err
		}
		files := outdir.Files{}
		if err := formats.addTo(files, r); err != nil {
			return err
		}
		cmd.SetOut(cmd.ErrOrStderr()) // the results may be JSON or CSV
		var outdates outdating
		if others == nil { // a report alone takes the place of the report alone
			outdates = func(*outdir.Folder, string) func(string) bool { return isReportFile }
		}
		return writeResult(cmd, *dir, outdates, append(files.Streams(), others...)...)
	}
}

// printReport prints all of a report but its figures.
func printReport(out io.Writer, r *report.Report) {
	fmt.Fprintf(out, "%s: %s\n", r.Title, r.Finding)
	for _, s := range r.Sections {
		if s.Points == nil && s.Table == nil {
			continue
		}
		fmt.Fprintf(out, "\n%s\n", s.Title)
		for _, point := range s.Points {
			fmt.Fprintln(out, " ", point)
		}
		printTable(out, "  ", s.Table)
	}
}
