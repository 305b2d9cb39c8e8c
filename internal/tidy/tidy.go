// Package tidy streams CSV with one observation in each row.
package tidy

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// Cell is text that is ready to stand in a row.
type Cell string

// Text returns a cell that a spreadsheet shows as text. What it would run as a formula gets a leading apostrophe.
func Text(text string) Cell {
	if text != "" && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		text = "'" + text
	}
	if strings.ContainsAny(text, "\",;\t\r\n") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return Cell(text)
}

// Texts returns a cell for each text.
func Texts(texts []string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i] = Text(text)
	}
	return cells
}

// Row is CSV text under construction. Each cell ends with a comma, until End makes the last one a line break.
type Row []byte

// Header returns a table's first line.
func Header(columns ...string) Row { return Row{}.Cells(Texts(columns)...).End() }

// Cells adds text.
func (r Row) Cells(cells ...Cell) Row {
	for _, cell := range cells {
		if len(cell) > 0 && cell[0] == '#' && (len(r) == 0 || r[len(r)-1] == '\n') {
			cell = `"` + cell + `"` // or the line could be a comment
		}
		r = append(append(r, cell...), ',')
	}
	return r
}

// Int adds a whole number.
func (r Row) Int(value int) Row { return append(strconv.AppendInt(r, int64(value), 10), ',') }

// Float adds a number in full precision.
func (r Row) Float(value float64) Row { return append(strconv.AppendFloat(r, value, 'g', -1, 64), ',') }

// Bool adds 1 or 0.
func (r Row) Bool(value bool) Row {
	if value {
		return append(r, "1,"...)
	}
	return append(r, "0,"...)
}

// End finishes the line.
func (r Row) End() Row {
	r[len(r)-1] = '\n'
	return r
}

// Writer buffers rows.
type Writer struct{ *bufio.Writer }

// NewWriter starts a table with its header.
func NewWriter(w io.Writer, header ...string) Writer {
	const bufferSize = 64 << 10 // fewer system calls than the default, for tables of millions of rows
	out := Writer{bufio.NewWriterSize(w, bufferSize)}
	out.Write(Header(header...)) // an error stays with the buffer
	return out
}

// Row starts a row, to be passed to Write.
func (w Writer) Row() Row { return w.AvailableBuffer() }
