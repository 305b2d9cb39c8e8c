package walk

import (
	"io"
	"math"

	"example.com/ashinami/internal/tidy"
	"example.com/ashinami/robot"
)

// WriteCSV writes a row for each frame of a trip: where the body is, and each servo's width.
func (c *Controller) WriteCSV(w io.Writer, t *Trip) error {
	columns := []string{"time", "x", "y", "heading", "height", "tilt", "margin"}
	for _, s := range c.Robot.Servos {
		columns = append(columns, s.Name)
	}
	table := tidy.NewWriter(w, columns...)
	for i, f := range t.Track.Frames {
		row := table.Row()
		for _, value := range []float64{float64(i) * robot.FrameTime, f.X, f.Y, f.Heading, f.Height, f.Tilt, f.Margin} {
			row = row.Float(math.Round(value*1000)/1000 + 0) // adding 0 turns -0 into 0
		}
		for _, width := range t.Widths[i] {
			row = row.Int(width)
		}
		table.Write(row.End()) // an error stays with the buffer
	}
	return table.Flush()
}
