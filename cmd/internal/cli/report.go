package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/ashinami/diag"
	"example.com/ashinami/project"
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

// reportFlags are those of a command whose report is optional.
type reportFlags struct {
	dir     *string
	figures *figureFormats
}

func addReportFlags(cmd *cobra.Command) reportFlags {
	f := reportFlags{cmd.Flags().StringP("output", "o", "", "also write report.html to the folder `DIR`"), figuresFlag(cmd)}
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !f.wanted() && len(*f.figures) > 0 {
			return usageError(cmd, errors.New("--figures needs a folder; add -o DIR"))
		}
		return nil
	}
	return f
}

func (f reportFlags) wanted() bool { return *f.dir != "" }

// write puts a result in the folder. It says so on standard error, as the output may be JSON or CSV.
func (f reportFlags) write(cmd *cobra.Command, r *project.Result) error {
	cmd.SetOut(cmd.ErrOrStderr())
	return writeResult(cmd, *f.dir, r)
}

// writeReport is write for a report alone.
func (f reportFlags) writeReport(cmd *cobra.Command, page *report.Report) error {
	r, err := project.Report(page, *f.figures...)
	if err != nil {
		return err
	}
	return f.write(cmd, r)
}
