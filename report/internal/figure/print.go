package figure

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/goregular"
)

// Printer writes figures as PDF and PNG. Text becomes outlines, from a built-in font or, for characters that it
// lacks, one of the system's. The zero value is ready to use.
type Printer struct {
	builtIn *font.Face
	system  *fontscan.FontMap
	canvas  canvas
}

func (p *Printer) glyph(r rune) (*font.Face, font.GID, error) {
	if p.builtIn == nil {
		p.builtIn, _ = font.ParseTTF(bytes.NewReader(goregular.TTF))
	}
	if id, found := p.builtIn.NominalGlyph(r); found {
		return p.builtIn, id, nil
	}
	if p.system == nil {
		cache, _ := os.UserCacheDir()
		p.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		p.system.UseSystemFonts(filepath.Join(cache, "ashinami")) // a failure shows as a missing glyph
		families := []string{"Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", fontscan.SansSerif}
		p.system.SetQuery(fontscan.Query{Families: families})
	}
	if face := p.system.ResolveFace(r); face != nil {
		if id, found := face.NominalGlyph(r); found {
			return face, id, nil
		}
	}
	return nil, 0, fmt.Errorf("no installed font has %q; install one, such as Debian's fonts-noto-cjk, or save the figures as SVG", r)
}

// pen is the part of drawing a path that the two formats share.
type pen struct {
	move, line func(x, y float64)
	cubic      func(x1, y1, x2, y2, x, y float64)
}

// trace draws a mark's path.
func (p *Printer) trace(m mark, to pen) error {
	if m.text == "" {
		polygon(to, m.points...)
		return nil
	}
	var segments []font.Segment // in points, along the text
	var advance float32
	for _, r := range m.text {
		face, id, err := p.glyph(r)
		if err != nil {
			return err
		}
		scale := fontSize / float32(face.Upem())
		outline, _ := face.GlyphData(id).(font.GlyphOutline)
		for _, s := range outline.Segments {
			for i := range s.Args {
				s.Args[i].X = advance + s.Args[i].X*scale
				s.Args[i].Y = baseline - s.Args[i].Y*scale
			}
			segments = append(segments, s)
		}
		advance += face.HorizontalAdvance(id) * scale
	}
	var last Point
	for _, s := range segments {
		var a [3]Point
		for i, arg := range s.Args {
			along, across := float64(arg.X)-float64(m.anchor)*float64(advance), float64(arg.Y)
			if m.rotated {
				along, across = across, -along
			}
			a[i] = Point{m.points[0].X + along, m.points[0].Y + across}
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			to.move(a[0].X, a[0].Y)
		case opentype.SegmentOpLineTo:
			to.line(a[0].X, a[0].Y)
		case opentype.SegmentOpQuadTo: // as the same curve of degree three
			control, end := a[0], a[1]
			to.cubic(
				(last.X+2*control.X)/3, (last.Y+2*control.Y)/3,
				(end.X+2*control.X)/3, (end.Y+2*control.Y)/3,
				end.X, end.Y)
		default:
			to.cubic(a[0].X, a[0].Y, a[1].X, a[1].Y, a[2].X, a[2].Y)
		}
		last = a[len(s.ArgsSlice())-1]
	}
	return nil
}

func (m mark) style() (opacity float64, dashes []float64) {
	if m.faint {
		return faintOpacity, nil
	}
	if m.dash {
		return 1, []float64{dashLength, gapLength}
	}
	return 1, nil
}

// PDF returns a page of the figure's size.
func (p *Printer) PDF(f *Figure) ([]byte, error) {
	page := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: Width, Ht: f.Height}})
	page.SetCreationDate(time.Unix(0, 0).UTC()) // the same figure gives the same bytes
	page.SetModificationDate(time.Unix(0, 0).UTC())
	page.SetCatalogSort(true)
	page.AddPage()
	page.SetLineJoinStyle("round")
	for _, m := range f.marks {
		opacity, dashes := m.style()
		page.SetAlpha(opacity, "Normal")
		page.SetDashPattern(dashes, 0)
		page.SetLineWidth(m.width)
		page.SetDrawColor(m.colour.RGB())
		page.SetFillColor(m.colour.RGB())
		if err := p.trace(m, pen{page.MoveTo, page.LineTo, page.CurveBezierCubicTo}); err != nil {
			return nil, err
		}
		if m.width > 0 {
			page.DrawPath("D") // stroke
		} else {
			page.DrawPath("F") // fill
		}
	}
	var data bytes.Buffer
	err := page.Output(&data)
	return data.Bytes(), err
}
