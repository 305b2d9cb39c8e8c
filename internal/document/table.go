package document

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"example.com/ashinami/diag"
)

// Table is a CSV file's header and rows, which all have the same number of cells.
type Table struct {
	Header Row
	Rows   []Row
}

// Row is a line of a table. Its cells have no surrounding space.
type Row struct {
	Cells          []string
	file           string
	places         []place
	startsWithHash bool // an unquoted one
}

type place struct{ line, column int32 }

// At says where a cell starts.
func (r Row) At(cell int) diag.Position {
	at := r.place(cell)
	return diag.Position{File: r.file, Line: int(at.line), Column: int(at.column)}
}

func (r Row) place(cell int) place { return r.places[min(cell, len(r.places)-1)] }

// Text returns a cell less the apostrophe that keeps it from being a formula, or "" for cell -1.
func (r Row) Text(cell int) string {
	if cell < 0 {
		return ""
	}
	if text, marked := strings.CutPrefix(r.Cells[cell], "'"); marked && strings.IndexAny(text, "=+-@") == 0 {
		return text
	}
	return r.Cells[cell]
}

// Column returns the place of the column with a name, or -1. A unit in brackets may follow the name.
func (t Table) Column(name string) (int, error) {
	return t.ColumnWhere(name, func(heading string) bool {
		bare, _, _ := strings.Cut(strings.Replace(Plain(heading), "[", "(", 1), "(")
		return diag.Alike(heading, name) || diag.Alike(strings.TrimSpace(bare), name)
	})
}

// ColumnWhere returns the place of the one column whose heading matches, or -1. Messages call it by the name.
func (t Table) ColumnWhere(name string, matches func(heading string) bool) (int, error) {
	place := slices.IndexFunc(t.Header.Cells, matches)
	if second := slices.IndexFunc(t.Header.Cells[place+1:], matches); second >= 0 {
		return 0, t.Header.At(place+1+second).Errorf("there are two columns %s; remove or rename one", diag.Quote(name))
	}
	return place, nil
}

// ParseTable reads cells that are separated by commas, semicolons or tabs. The header is the first row with the
// landmark as a cell, in any case, or else the first with two cells. It leaves out the rows above that, empty rows,
// comments, and columns with no name that are empty or hold R's row numbers.
func ParseTable(file string, data []byte, landmark string) (Table, error) {
	text, err := Text(file, data)
	if err != nil {
		return Table{}, err
	}
	text = comment.ReplaceAllString(text, "")
	separator := delimiter(text)
	lines := strings.Count(text, "\n")
	if lines > MaxRows || lines+strings.Count(text, string(separator)) > MaxCells {
		return Table{}, diag.Position{File: file}.Errorf("the table is over the limit of %d rows or %d cells; split it, or remove columns", MaxRows, MaxCells)
	}
	rows, err := readRows(file, text, separator)
	if err != nil {
		return Table{}, err
	}
	isLandmark := func(cell string) bool { return strings.EqualFold(cell, landmark) }
	start := slices.IndexFunc(rows, func(r Row) bool {
		return filledCells(r) > 1 && slices.ContainsFunc(r.Cells, isLandmark)
	})
	if start < 0 {
		start = slices.IndexFunc(rows, func(r Row) bool { return filledCells(r) > 1 })
	}
	if start < 0 || start == len(rows)-1 {
		return Table{}, diag.Position{File: file}.Errorf("there is no table here; write a header row and then the data, with commas between the cells")
	}
	header, rows := rows[start], rows[start+1:]
	// If every row starts with #, those are names. If only some do, they could be either.
	i := slices.IndexFunc(rows, func(r Row) bool { return r.startsWithHash })
	if i >= 0 && slices.ContainsFunc(rows, func(r Row) bool { return !r.startsWithHash }) {
		return Table{}, rows[i].At(0).Errorf("%s could be a name or start a comment; put it in quotes, or put a space after the #", diag.Quote(rows[i].Cells[0]))
	}
	return align(header, rows)
}

// comment matches a line that starts with # and cannot be a row such as #12,3.
var comment = regexp.MustCompile(`(?m)^#+( .*|[^,;\t\n]*[,;\t]*)$`)

// delimiter returns the separator that is on the most lines. A comma loses a tie, as it may be a decimal point.
func delimiter(text string) rune {
	best, most := ',', 0
	for _, candidate := range "\t;," {
		lines := 0
		for line := range strings.Lines(text) {
			if strings.ContainsRune(line, candidate) {
				lines++
			}
		}
		if lines > most {
			best, most = candidate, lines
		}
	}
	return best
}

func readRows(file, text string, delimiter rune) (rows []Row, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = delimiter
	reader.FieldsPerRecord = -1                 // any number
	reader.TrimLeadingSpace = delimiter != '\t' // or it would swallow empty cells
	for {
		startsWithHash := strings.HasPrefix(strings.TrimLeft(text[reader.InputOffset():], "\n"), "#")
		cells, err := reader.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, diag.Position{File: file, Line: fault.StartLine}.Errorf("%v; put the cell in quotes, and double any quote within it", fault.Err)
		}
		if err == io.EOF {
			return rows, nil
		}
		row := Row{cells, file, make([]place, len(cells)), startsWithHash}
		for i, cell := range cells {
			line, column := reader.FieldPos(i)
			cells[i] = oneLine(strings.TrimSpace(cell))
			row.places[i] = place{int32(line), int32(column)}
		}
		if filledCells(row) > 0 {
			rows = append(rows, row)
		}
	}
}

func filledCells(r Row) (count int) {
	for _, cell := range r.Cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// align keeps the named columns, and pads short rows.
func align(header Row, rows []Row) (Table, error) {
	var named []int
	for c, name := range header.Cells {
		if name != "" {
			named = append(named, c)
		}
	}
	pick := func(r Row) Row {
		if len(named) == len(header.Cells) && len(r.Cells) == len(named) {
			return r
		}
		picked := Row{file: r.file}
		cells := append(r.Cells, make([]string, max(len(header.Cells)-len(r.Cells), 0))...)
		for _, c := range named {
			picked.Cells = append(picked.Cells, cells[c])
			picked.places = append(picked.places, r.place(c))
		}
		return picked
	}
	if len(rows)*len(header.Cells) > MaxCells {
		return Table{}, header.At(0).Errorf("the table has over %d cells; split it", MaxCells)
	}
	table := Table{pick(header), rows[:0]}
	for _, row := range rows {
		for c, cell := range row.Cells {
			rowNumber := c == 0 && strings.Trim(cell, "0123456789") == ""
			if cell != "" && !rowNumber && (c >= len(header.Cells) || header.Cells[c] == "") {
				return Table{}, row.At(c).Errorf("%s is in a column with no name; name it in the header on line %d, or quote a cell that holds a comma",
					diag.Quote(cell), header.At(0).Line)
			}
		}
		table.Rows = append(table.Rows, pick(row))
	}
	return table, nil
}
