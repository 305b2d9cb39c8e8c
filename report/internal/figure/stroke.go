package figure

import "math"

// stroke draws the outline of a line with butt caps and round joins: a rectangle for each segment, and a sector on
// the outside of each bend. They all wind the same way, so filling them gives their union.
func stroke(m mark, to pen) {
	pieces := [][]Point{m.points}
	if m.dash {
		pieces = splitIntoDashes(m.points)
	}
	radius := m.width / 2
	for _, points := range pieces {
		started, previous := false, 0.0
		for i := 1; i < len(points); i++ {
			a, b := points[i-1], points[i]
			if a == b {
				continue
			}
			heading := math.Atan2(b.X-a.X, a.Y-b.Y) // clockwise from the top, as Toward takes it
			left, right := heading-math.Pi/2, heading+math.Pi/2
			polygon(to,
				a.Toward(radius, left), b.Toward(radius, left),
				b.Toward(radius, right), a.Toward(radius, right))
			if started {
				turn := math.Remainder(heading-previous, 2*math.Pi)
				if turn > 0 {
					sector(to, a, radius, left-turn, turn)
				} else {
					sector(to, a, radius, right, -turn)
				}
			}
			started, previous = true, heading
		}
	}
}

func polygon(to pen, points ...Point) {
	to.move(points[0].X, points[0].Y)
	for _, point := range points[1:] {
		to.line(point.X, point.Y)
	}
}

// sector draws part of a disc, clockwise from an angle.
func sector(to pen, centre Point, radius, from, sweep float64) {
	const chordAngle = math.Pi / 8 // such a chord is within 2% of the radius from its arc
	chords := max(math.Ceil(sweep/chordAngle), 1)
	to.move(centre.X, centre.Y)
	for i := range int(chords) + 1 {
		point := centre.Toward(radius, from+sweep*float64(i)/chords)
		to.line(point.X, point.Y)
	}
}

// splitIntoDashes returns the parts of a line that are drawn, starting with a whole dash.
func splitIntoDashes(points []Point) (dashes [][]Point) {
	at := points[0]
	dash := []Point{at}              // nil in a gap
	remaining := float64(dashLength) // of this dash or gap
	for _, next := range points[1:] {
		distance := math.Hypot(next.X-at.X, next.Y-at.Y)
		for distance > remaining {
			share := remaining / distance
			at = Point{at.X + share*(next.X-at.X), at.Y + share*(next.Y-at.Y)}
			distance -= remaining
			if dash != nil {
				dashes = append(dashes, append(dash, at))
				dash, remaining = nil, gapLength
			} else {
				dash, remaining = []Point{at}, dashLength
			}
		}
		at = next
		remaining -= distance
		if dash != nil {
			dash = append(dash, at)
		}
	}
	if dash != nil {
		dashes = append(dashes, dash)
	}
	return dashes
}
