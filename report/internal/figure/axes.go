package figure

import (
	"fmt"
	"math"
	"slices"
)

// Axis is a range of values with a label.
type Axis struct {
	Label     string
	Low, High float64
	Whole     bool // only whole numbers are marked
}

// Cover widens the axis to hold the values.
func (a *Axis) Cover(values ...float64) {
	for _, value := range values {
		a.Low, a.High = min(a.Low, value), max(a.High, value)
	}
}

// widen gives the axis at least a length, about its middle.
func (a *Axis) widen(length float64) {
	middle := (a.Low + a.High) / 2
	a.Cover(middle-length/2, middle+length/2)
}

// ticks returns round values within the range, a step of 1, 2 or 5 times a power of ten apart.
func (a Axis) ticks() (values []float64) {
	const (
		intervals = 6  // at most: more would crowd the labels
		maxTicks  = 12 // ends the loop if the step is lost in the rounding of large values
	)
	rough := (a.High - a.Low) / intervals
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	step := power
	switch {
	case 5*power < rough:
		step = 10 * power
	case 2*power < rough:
		step = 5 * power
	case power < rough:
		step = 2 * power
	}
	if a.Whole {
		step = max(step, 1)
	}
	slack := step / 1e6 // keeps a tick that rounding puts just past the end
	for i := math.Ceil(a.Low / step); i*step <= a.High+slack && len(values) < maxTicks; i++ {
		values = append(values, i*step+0) // adding 0 turns -0 into 0
	}
	return values
}

// Axes is the frame of a chart, which turns values into places.
type Axes struct {
	*Figure
	X, Y                     Axis
	left, right, top, bottom float64
}

// ChartHeight is the height of a chart with no legend.
const ChartHeight = 270

// The margins hold half of the last x label, the names of spans, the x labels, and the y title.
const rightMargin, topMargin, bottomMargin, leftMargin = 26, 24, 44, 32

func tickLabel(value float64) string { return fmt.Sprintf("%.5g", value) }

// leftEdge is where a frame starts, after the labels of its y axis.
func leftEdge(y Axis) (left float64) {
	for _, value := range y.ticks() {
		left = max(left, leftMargin+TextWidth(tickLabel(value)))
	}
	return left
}

// Axes draws a frame that fills the figure.
func (f *Figure) Axes(x, y Axis) *Axes {
	for _, axis := range []*Axis{&x, &y} {
		if axis.High-axis.Low < 1e-300 { // no range to divide by
			axis.High = axis.Low + 1
		}
	}
	a := &Axes{Figure: f, X: x, Y: y, left: leftEdge(y), right: Width - rightMargin, top: topMargin}
	a.bottom = f.Height - bottomMargin
	for _, value := range x.ticks() {
		at := a.At(value, y.Low)
		f.Line(Ink, 1, at, Point{at.X, at.Y + 4})
		f.Text(tickLabel(value), Point{at.X, at.Y + 14}, Middle, Ink)
	}
	for _, value := range y.ticks() {
		at := a.At(x.Low, value)
		f.Line(Pale, 1, at, Point{a.right, at.Y})
		f.Text(tickLabel(value), Point{at.X - 6, at.Y}, End, Ink)
	}
	f.Line(Ink, 1, Point{a.left, a.top}, Point{a.left, a.bottom}, Point{a.right, a.bottom})
	f.Text(x.Label, Point{(a.left + a.right) / 2, a.bottom + 33}, Middle, Ink)
	yTitle := Point{12, (a.top + a.bottom) / 2}
	f.add(mark{points: []Point{yTitle}, colour: Ink, text: y.Label, anchor: Middle, rotated: true})
	return a
}

// EqualAxes draws a frame with one scale on both axes, and a grid. It widens an axis as needed, and sets the figure's
// height. The axes must not both be empty.
func (f *Figure) EqualAxes(x, y Axis) *Axes {
	const flattest, tallest = 0.4, 1.0 // the frame's height over its width
	y.widen(flattest * (x.High - x.Low))
	x.widen((y.High - y.Low) / tallest)
	scale := (Width - rightMargin - leftEdge(y)) / (x.High - x.Low)
	f.Height = topMargin + scale*(y.High-y.Low) + bottomMargin
	a := f.Axes(x, y)
	for _, value := range x.ticks() {
		f.Line(Pale, 1, a.At(value, y.Low), a.At(value, y.High))
	}
	return a
}

// At returns the place of a pair of values.
func (a *Axes) At(x, y float64) Point {
	return Point{
		a.left + (a.right-a.left)*(x-a.X.Low)/(a.X.High-a.X.Low),
		a.bottom - (a.bottom-a.top)*(y-a.Y.Low)/(a.Y.High-a.Y.Low),
	}
}

// Cell fills the area between two pairs of values.
func (a *Axes) Cell(colour Colour, x0, y0, x1, y1 float64) {
	a.Fill(colour, a.At(x0, y0), a.At(x1, y0), a.At(x1, y1), a.At(x0, y1))
}

// Span marks a range of x, and names it above the frame if there is room.
func (a *Axes) Span(name string, from, to float64) {
	start, end := a.At(from, a.Y.High), a.At(to, a.Y.High)
	if from > a.X.Low {
		a.Line(Grey, 1, start, Point{start.X, a.bottom})
	}
	const narrowestNamed = 30 // room for about two letters and an ellipsis
	if end.X-start.X > narrowestNamed {
		a.Text(Fit(name, end.X-start.X-4), Point{(start.X + end.X) / 2, a.top - 12}, Middle, Ink)
	}
}

// Key is an entry of a legend.
type Key struct {
	Name   string
	Colour Colour
	Dashed bool
	Dots   bool // its points are not joined
}

// Legend adds rows of keys at the foot.
func (f *Figure) Legend(keys ...Key) {
	const indent, rowHeight = 12, 20
	x := math.Inf(1) // so the first key starts a row
	for _, key := range keys {
		name := Fit(key.Name, Width-60)
		if x+32+TextWidth(name) > Width {
			x = indent
			f.Height += rowHeight
		}
		y := f.Height - rowHeight/2
		if key.Dots {
			f.Dot(key.Colour, Point{x + 16, y}, 3)
		} else {
			f.add(mark{points: []Point{{x, y}, {x + 22, y}}, colour: key.Colour, width: 3, dash: key.Dashed})
		}
		f.Text(name, Point{x + 27, y}, Start, Ink)
		x += 38 + TextWidth(name)
	}
}

// Series is a curve, with a band of so much either side if Spread is not nil.
type Series struct {
	Key
	X, Y, Spread []float64
}

// Curves returns a chart of the series, whose axes start from the given ones and grow to fit.
func Curves(title string, x, y Axis, series ...Series) *Axes {
	f := New(title, ChartHeight, "series", x.Label, y.Label, "standard deviation")
	for s := range series {
		if series[s].Spread == nil {
			series[s].Spread = make([]float64, len(series[s].X))
		}
		for i, value := range series[s].Y {
			x.Cover(series[s].X[i])
			y.Cover(value-series[s].Spread[i], value+series[s].Spread[i])
			f.Record(series[s].Name, series[s].X[i], value, series[s].Spread[i])
		}
	}
	a := f.Axes(x, y)
	var keys []Key
	for _, s := range series {
		var line, band []Point
		for i, value := range s.Y {
			line = append(line, a.At(s.X[i], value))
			band = append(band, a.At(s.X[i], value+s.Spread[i]))
		}
		for i, value := range slices.Backward(s.Y) {
			band = append(band, a.At(s.X[i], value-s.Spread[i]))
		}
		if len(line) == 1 || s.Dots {
			radius := max(3-float64(len(line))/100, 1.5) // smaller when there are many, so that they overlap less
			for _, at := range line {
				f.Dot(s.Colour, at, radius)
			}
		} else if len(line) > 1 {
			if slices.Max(s.Spread) > 0 {
				f.add(mark{points: band, colour: s.Colour, faint: true})
			}
			f.add(mark{points: line, colour: s.Colour, width: 1.8, dash: s.Dashed})
		}
		keys = append(keys, s.Key)
	}
	f.Legend(keys...)
	return a
}

// Bars returns a chart with a bar for each run of so many whole x, from first on.
func Bars(title, xLabel, yLabel string, first, run int, values []float64) *Figure {
	f := New(title, ChartHeight, xLabel, yLabel)
	margin := 0.1 * float64(run) // either side of a bar
	edge := func(bar int) float64 { return float64(first+bar*run) - 0.5 }
	x := Axis{Label: xLabel, Low: edge(0) - margin, High: edge(len(values)) + margin, Whole: true}
	a := f.Axes(x, Axis{Label: yLabel, High: slices.Max(values)})
	for i, value := range values {
		f.Record(first+i*run, value)
		a.Cell(Blue, edge(i)+margin, 0, edge(i+1)-margin, value)
	}
	return f
}
