package figure

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"slices"
	"testing"
)

func TestTicksAreRound(t *testing.T) {
	for want, axis := range map[string]Axis{
		"[0 20 40 60 80 100]": {High: 100},
		"[0 0.5 1 1.5]":       {Low: -0.1, High: 1.7},
		"[0 10 20 30]":        {High: 35},
		"[1 2]":               {Low: 0.5, High: 2.5, Whole: true},
	} {
		if got := fmt.Sprint(axis.ticks()); got != want {
			t.Errorf("%+v has the ticks %s, want %s", axis, got, want)
		}
	}
}

func TestSVGAndCSVHoldTheChart(t *testing.T) {
	const name = `<a & "b">`
	series := Series{Key: Key{Name: name}, X: []float64{1, 2}, Y: []float64{0.5, 3}}
	chart := Curves(name, Axis{Label: "x"}, Axis{Label: "y"}, series)
	var svg struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
	}
	err := xml.Unmarshal(chart.SVG(), &svg)
	if err != nil || svg.Title != name || !slices.Contains(svg.Texts, name) {
		t.Errorf("got %+v, %v", svg, err)
	}
	const want = `series,x,y,standard deviation
"<a & ""b"">",1,0.5,0
"<a & ""b"">",2,3,0
`
	if got := string(chart.CSV()); got != want {
		t.Errorf("got\n%s", got)
	}
}

// inkedArea draws a black mark as PNG, and returns the square points that it covers.
func inkedArea(t *testing.T, p *Printer, m mark) (area float64) {
	t.Helper()
	f := New("", 50, "unused")
	f.add(m)
	data, err := p.PNG(f)
	if err != nil {
		t.Fatal(err)
	}
	image, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for y := range image.Bounds().Dy() {
		for x := range image.Bounds().Dx() {
			red, _, _, _ := image.At(x, y).RGBA()
			area += 1 - float64(red)/0xFFFF
		}
	}
	return area / (pixelsPerPoint * pixelsPerPoint)
}

func TestPNGCoversTheAreaOfEachShape(t *testing.T) {
	triangle := []Point{{10, 10}, {40, 10}, {10, 30}}
	bend := 2*30*8 - 4*4 + math.Pi*4*4/4 // two arms, less their overlap, and a quarter of a disc
	var p Printer
	for name, c := range map[string]struct {
		mark mark
		want float64
	}{
		"triangle":       {mark{points: triangle}, 300},
		"faint":          {mark{points: triangle, faint: true}, 60},
		"clipped":        {mark{points: []Point{{-10, -10}, {10, -10}, {10, 10}, {-10, 10}}}, 100},
		"slanting line":  {mark{points: []Point{{10, 10}, {50, 40}}, width: 2}, 100},
		"right bend":     {mark{points: []Point{{10, 10}, {40, 10}, {40, 40}}, width: 8}, bend},
		"left bend":      {mark{points: []Point{{40, 40}, {40, 10}, {40, 10}, {10, 10}}, width: 8}, bend},
		"retraced line":  {mark{points: []Point{{10, 10}, {40, 10}, {10, 10}}, width: 8}, 240 + math.Pi*4*4/2},
		"dashes 5, 5, 2": {mark{points: []Point{{10, 10}, {13, 10}, {17, 10}, {30, 10}}, width: 2, dash: true}, 24},
	} {
		if got := inkedArea(t, &p, c.mark); math.Abs(got-c.want) > 1 {
			t.Errorf("%s covers %.1f, want %.1f", name, got, c.want)
		}
	}
}

func TestEqualAxesHaveOneScale(t *testing.T) {
	for _, size := range []Point{{1000, 0}, {0, 1000}, {300, 200}} {
		a := New("floor", 0, "x", "y").EqualAxes(Axis{High: size.X}, Axis{High: size.Y})
		origin, unit := a.At(0, 0), a.At(1, 1)
		across, up := unit.X-origin.X, origin.Y-unit.Y
		if !(math.Abs(across-up) < 1e-9) || a.Height > Width {
			t.Errorf("for %v a unit is %g across and %g up, in a height of %g", size, across, up, a.Height)
		}
	}
}
