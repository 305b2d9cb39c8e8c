package motion

import (
	"cmp"
	"math"
	"slices"
)

// usualLegs sizes buffers so that they stay on the stack for most robots.
const usualLegs = 8

// margin returns a frame's Margin, given its position and its feet.
func margin(f *Frame) float64 {
	grounded := make([]vector, 0, usualLegs)
	nearest := math.Inf(1)
	for _, foot := range f.Feet {
		p := foot.position() - f.position()
		nearest = min(nearest, length(p))
		if foot.Grounded {
			grounded = append(grounded, p)
		}
	}
	if len(grounded) == 0 {
		return -nearest
	}
	return depthInside(convexHull(make([]vector, 0, 2*usualLegs), grounded))
}

// convexHull sorts some points, and builds their hull counter-clockwise in an empty slice, by Andrew's monotone chain.
// The first corner comes again at the end.
func convexHull(hull, points []vector) []vector {
	slices.SortFunc(points, func(a, b vector) int {
		return cmp.Or(cmp.Compare(real(a), real(b)), cmp.Compare(imag(a), imag(b)))
	})
	for _, p := range points {
		hull = extendChain(hull, 0, p)
	}
	upper := len(hull) - 1
	for _, p := range slices.Backward(points[:len(points)-1]) {
		hull = extendChain(hull, upper, p)
	}
	return hull
}

// extendChain adds a point to the chain hull[start:], after dropping corners at which it would not turn left.
func extendChain(hull []vector, start int, p vector) []vector {
	n := len(hull)
	for n-start >= 2 && cross(hull[n-1]-hull[n-2], p-hull[n-2]) <= 0 {
		n--
	}
	return append(hull[:n], p)
}

// depthInside returns the distance from the origin to the edge of a hull, which is negative outside it.
func depthInside(hull []vector) float64 {
	distance := length(hull[0])
	inside := len(hull) > 3 // a point or a line has no inside
	for i := 1; i < len(hull); i++ {
		from, edge := hull[i-1], hull[i]-hull[i-1]
		if edge == 0 {
			continue
		}
		share := min(max(-dot(from, edge)/dot(edge, edge), 0), 1)
		distance = min(distance, length(from+complex(share, 0)*edge))
		inside = inside && cross(from, edge) > 0
	}
	if inside {
		return distance
	}
	return -distance
}
