package figure

import (
	"bytes"
	"fmt"
	"html"
	"strconv"
)

// SVG returns the figure, to stand alone or within HTML.
func (f *Figure) SVG() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %.0f" width="%[1]d"`, Width, f.Height)
	fmt.Fprintf(&b, ` role="img" font-family="system-ui, sans-serif" font-size="%d" stroke-linejoin="round">`, fontSize)
	fmt.Fprintf(&b, `<title>%s</title><rect width="100%%" height="100%%" fill="#fff"/>`, html.EscapeString(f.Title))
	for _, m := range f.marks {
		if m.text != "" {
			writeSVGText(&b, m)
		} else {
			writeSVGPath(&b, m)
		}
	}
	b.WriteString("</svg>\n")
	return b.Bytes()
}

func writeSVGText(b *bytes.Buffer, m mark) {
	fmt.Fprintf(b, `<text transform="translate(%.1f %.1f)`, m.points[0].X, m.points[0].Y)
	if m.rotated {
		b.WriteString(" rotate(-90)")
	}
	anchor := "start"
	switch m.anchor {
	case Middle:
		anchor = "middle"
	case End:
		anchor = "end"
	}
	fmt.Fprintf(b, `" y="%.1f" text-anchor="%s" fill="#%06x">`, baseline, anchor, m.colour)
	b.WriteString(html.EscapeString(m.text))
	b.WriteString("</text>")
}

func writeSVGPath(b *bytes.Buffer, m mark) {
	path := append(b.AvailableBuffer(), `<path d="M`...)
	for _, p := range m.points {
		path = append(strconv.AppendFloat(path, p.X, 'f', 1, 64), ' ')
		path = append(strconv.AppendFloat(path, p.Y, 'f', 1, 64), ' ')
	}
	b.Write(path)
	if m.width == 0 {
		fmt.Fprintf(b, `z" fill="#%06x"`, m.colour)
		if m.faint {
			b.WriteString(` opacity=".2"`)
		}
	} else {
		fmt.Fprintf(b, `" fill="none" stroke="#%06x" stroke-width="%g"`, m.colour, m.width)
		if m.dash {
			fmt.Fprintf(b, ` stroke-dasharray="%d %d"`, dashLength, gapLength)
		}
	}
	b.WriteString("/>")
}
