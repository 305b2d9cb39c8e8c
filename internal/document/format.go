package document

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/ashinami/diag"
)

// foreignFormat is one that users have at hand, and that nothing here reads.
type foreignFormat struct {
	name, remedy string
	extensions   []string
	signature    *regexp.Regexp // of the start of such a file
}

const (
	saveAsCSV  = "save the table as CSV"
	saveAsBNet = "export the model as .bnet"
)

// foreignFormats has the more particular signatures first.
var foreignFormats = sync.OnceValue(func() []foreignFormat {
	return []foreignFormat{
		{"a spreadsheet (.xlsx, .xls or .ods)", saveAsCSV, []string{".xlsx", ".xlsm", ".xls", ".ods", ".numbers"},
			regexp.MustCompile(`\APK\x03\x04(?s:.*)(\[Content_Types\]|opendocument\.spreadsheet)`)},
		{"a statistics program's data file", saveAsCSV,
			[]string{".rds", ".rdata", ".rda", ".mat", ".sav", ".dta", ".parquet"},
			regexp.MustCompile(`\A(MATLAB \d|\$FL2@|PAR1\x15)`)},
		{"an SBML model", saveAsBNet, []string{".sbml"},
			regexp.MustCompile(`\A\s*<(?s:.*)\bsbml\b`)},
		{"a GINsim model", saveAsBNet, []string{".ginml", ".zginml"},
			regexp.MustCompile(`\A\s*<(?s:.*)\bgxl\b`)},
		{"an AEON model", saveAsBNet, []string{".aeon"},
			regexp.MustCompile(`\A(\s*#.*\n)*\s*(\w+ -[>|?]\?? \w+ *\n|\$\w+ *:)`)},
		{"a cnet model", "write each node's table as a rule in a .bnet file", []string{".cnet"},
			regexp.MustCompile(`(?m)^\.v \d+\s*$`)},
		{"a PALMS design (.rw)", "write a table with a row for each group and a column for each phase, and save it as CSV",
			[]string{".rw"},
			regexp.MustCompile(`\A\s*@\w+=`)},
		{"XML or HTML", "give YAML, JSON, CSV or .bnet", []string{".xml"},
			regexp.MustCompile(`\A\s*<(\?xml|!DOCTYPE|html)`)},
		{"binary data, or UTF-16 with no byte order mark", "save it as UTF-8 text", nil,
			regexp.MustCompile(`\x00`)},
	}
})

// Text returns a file's text as Decode does, or an error that names its format if that is not one of ours.
func Text(file string, data []byte) (string, error) {
	const signatureBytes = 2048 // room for comments or a prologue, without matching through all of a large file
	text := Decode(data)
	start := text[:min(len(text), signatureBytes)]
	extension := strings.ToLower(filepath.Ext(file))
	for _, format := range foreignFormats() {
		if slices.Contains(format.extensions, extension) || format.signature.MatchString(start) {
			return "", diag.Position{File: file}.Errorf("this is %s, which ashinami does not read; %s",
				format.name, format.remedy)
		}
	}
	return text, nil
}
