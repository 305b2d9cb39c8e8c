package figure

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/vector"
)

// pixelsPerPoint gives 288 dots to the inch, near the 300 that is usual in print.
const pixelsPerPoint = 4

// PNG returns the figure at four pixels to a point.
func (p *Printer) PNG(f *Figure) ([]byte, error) {
	c := &p.canvas
	c.reset(pixelsPerPoint*Width, int(pixelsPerPoint*f.Height))
	for _, m := range f.marks {
		outline := func(to pen) error { return p.trace(m, to) }
		if m.width > 0 {
			outline = func(to pen) error {
				stroke(m, to)
				return nil
			}
		}
		opacity, _ := m.style()
		r, g, b := m.colour.RGB()
		if err := c.fill(outline, color.NRGBA{uint8(r), uint8(g), uint8(b), uint8(255 * opacity)}); err != nil {
			return nil, err
		}
	}
	var data bytes.Buffer
	err := png.Encode(&data, c.image)
	return data.Bytes(), err
}

// canvas is an image and what draws on it. Its buffers take megabytes, so they last from one figure to the next.
type canvas struct {
	image      *image.RGBA
	rasterizer vector.Rasterizer
	pixels     []byte
	mask       []byte
}

// reset starts a white image.
func (c *canvas) reset(width, height int) {
	if len(c.mask) < width*height {
		c.pixels = make([]byte, 4*width*height)
		c.mask = make([]byte, width*height)
	}
	c.image = &image.RGBA{Pix: c.pixels[:4*width*height], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	draw.Draw(c.image, c.image.Rect, image.White, image.Point{}, draw.Src)
}

// fill paints the inside of an outline. The rasterizer visits every pixel that it is given, so it gets only the
// outline's bounding box.
func (c *canvas) fill(outline func(pen) error, colour color.Color) error {
	box, err := boundingBox(outline)
	box = box.Intersect(c.image.Rect)
	if err != nil || box.Empty() {
		return err
	}
	z := &c.rasterizer
	z.Reset(box.Dx(), box.Dy())
	column := func(x float64) float32 { return float32(x*pixelsPerPoint - float64(box.Min.X)) }
	row := func(y float64) float32 { return float32(y*pixelsPerPoint - float64(box.Min.Y)) }
	err = outline(pen{
		move: func(x, y float64) {
			z.ClosePath()
			z.MoveTo(column(x), row(y))
		},
		line: func(x, y float64) { z.LineTo(column(x), row(y)) },
		cubic: func(x1, y1, x2, y2, x, y float64) {
			z.CubeTo(column(x1), row(y1), column(x2), row(y2), column(x), row(y))
		},
	})
	z.ClosePath()

	// Drawing through a mask skips the pixels that are not covered, which for a slanting line is nearly all.
	mask := &image.Alpha{Pix: c.mask[:box.Dx()*box.Dy()], Stride: box.Dx(), Rect: z.Bounds()}
	z.DrawOp = draw.Src
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(c.image, box, image.NewUniform(colour), image.Point{}, mask, image.Point{}, draw.Over)
	return err
}

// boundingBox returns pixels that hold an outline. A Bézier curve lies within the box of its control points.
func boundingBox(outline func(pen) error) (box image.Rectangle, err error) {
	include := func(x, y float64) {
		column, row := int(math.Floor(x*pixelsPerPoint)), int(math.Floor(y*pixelsPerPoint))
		box = box.Union(image.Rect(column, row, column+1, row+1))
	}
	err = outline(pen{include, include, func(x1, y1, x2, y2, x, y float64) {
		include(x1, y1)
		include(x2, y2)
		include(x, y)
	}})
	return box, err
}
