// Package figure draws charts as lists of marks, and writes them as SVG, PDF or PNG, with their data as CSV.
package figure

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"example.com/ashinami/internal/tidy"
)

// Width is that of every figure, in points. It is narrow enough for its text to be read on a phone.
const Width = 460

const fontSize = 13

// Colour is 0xRRGGBB.
type Colour uint32

// Colours that readers with any common colour blindness can tell apart, after Okabe and Ito.
const (
	Blue  Colour = 0x0072B2
	Red   Colour = 0xD55E00
	Ink   Colour = 0x1B1F24
	Grey  Colour = 0x8A939C
	Pale  Colour = 0xE9EDF1
	White Colour = 0xFFFFFF
)

// Palette colours series in turn.
var Palette = []Colour{Blue, Red, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, Ink}

// RGB splits the colour.
func (c Colour) RGB() (r, g, b int) { return int(c >> 16), int(c >> 8 & 255), int(c & 255) }

// Mix returns the colour that is a share of the way to another.
func (c Colour) Mix(other Colour, share float64) (mixed Colour) {
	for shift := 0; shift < 24; shift += 8 {
		mixed |= Colour(math.Round(float64(c>>shift&255)*(1-share)+float64(other>>shift&255)*share)) << shift
	}
	return mixed
}

// Point is a place, from the top left.
type Point struct{ X, Y float64 }

// Anchor is the share of a text's width that lies before its place.
type Anchor float64

// The anchors.
const (
	Start  Anchor = 0
	Middle Anchor = 0.5
	End    Anchor = 1
)

// mark is a text at its one point, a line if it has a width, or else a filled shape.
type mark struct {
	points      []Point
	colour      Colour
	width       float64
	faint, dash bool
	text        string
	anchor      Anchor
	rotated     bool // the text reads upward
}

// The styles of marks, with lengths in points. writeSVGPath spells out the opacity.
const (
	faintOpacity = 0.2
	dashLength   = 5
	gapLength    = 4
)

// Figure is a drawing with its data.
type Figure struct {
	Title  string
	Height float64
	marks  []mark
	data   tidy.Row
}

// New starts a figure whose data has the given columns.
func New(title string, height float64, columns ...string) *Figure {
	return &Figure{Title: title, Height: height, data: tidy.Header(columns...)}
}

// Record adds a row of data.
func (f *Figure) Record(cells ...any) {
	for _, cell := range cells {
		switch value := cell.(type) {
		case int:
			f.data = f.data.Int(value)
		case float64:
			f.data = f.data.Float(value)
		default:
			f.data = f.data.Cells(tidy.Text(fmt.Sprint(value)))
		}
	}
	f.data = f.data.End()
}

// CSV returns the data.
func (f *Figure) CSV() []byte { return f.data }

func (f *Figure) add(m mark) { f.marks = append(f.marks, m) }

// Line joins points.
func (f *Figure) Line(colour Colour, width float64, points ...Point) {
	f.add(mark{points: points, colour: colour, width: width})
}

// Fill fills a polygon.
func (f *Figure) Fill(colour Colour, points ...Point) {
	f.add(mark{points: points, colour: colour})
}

// Box fills a rectangle.
func (f *Figure) Box(colour Colour, x, y, width, height float64) {
	f.Fill(colour, Point{x, y}, Point{x + width, y}, Point{x + width, y + height}, Point{x, y + height})
}

// Toward returns the point at a distance and an angle, clockwise from the top.
func (p Point) Toward(distance, angle float64) Point {
	return Point{p.X + distance*math.Sin(angle), p.Y - distance*math.Cos(angle)}
}

// Dot fills a circle.
func (f *Figure) Dot(colour Colour, centre Point, radius float64) {
	corners := int(min(4+2*radius, 24)) // of a polygon that passes for it; more would only lengthen the file
	points := make([]Point, corners)
	for i := range points {
		points[i] = centre.Toward(radius, 2*math.Pi*float64(i)/float64(len(points)))
	}
	f.Fill(colour, points...)
}

// Text writes a line whose middle is at the point's height.
func (f *Figure) Text(text string, at Point, anchor Anchor, colour Colour) {
	if text != "" {
		f.add(mark{points: []Point{at}, colour: colour, text: text, anchor: anchor})
	}
}

// TextWidth is about how wide a text is, erring on the wide side.
func TextWidth(text string) float64 {
	// In ems. The font of an SVG is the reader's, so these can only be estimates.
	const perColumn, extraForCapital, extraForWide = 0.62, 0.12, 0.3
	ems := perColumn * float64(uniseg.StringWidth(text))
	for _, r := range text {
		if unicode.IsUpper(r) {
			ems += extraForCapital
		}
		if strings.ContainsRune("#%&+@MWmw", r) {
			ems += extraForWide
		}
	}
	return ems * fontSize
}

// Fit shortens a text to a width.
func Fit(text string, width float64) string {
	if TextWidth(text) <= width {
		return text
	}
	runes := []rune(text)
	const maxRunes = 100 // more than fit across a figure; it bounds the loop, which is quadratic
	runes = runes[:min(len(runes), maxRunes)]
	for len(runes) > 0 && TextWidth(string(runes)+"…") > width {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// baseline is how far text sits below its middle: about half the height of a capital.
const baseline = 0.35 * fontSize
