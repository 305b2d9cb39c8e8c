package gait

import (
	"math"
	"slices"
)

// Point is a place on the ground, in any unit of length.
type Point struct{ X, Y float64 }

// Toppling returns the least sets of feet whose lifting leaves the centre of mass unsupported: not inside the polygon
// of the other feet by more than the margin. The empty set is among them if it is unsupported even so.
//
// A stance fails if some direction has no grounded foot further than the margin from the centre. So each direction
// forbids the set of feet that are, and those sets are least in the directions where a foot is just at the margin.
func Toppling(feet []Point, centre Point, margin float64) (sets [][]int) {
	directions, size := []float64{0}, margin
	for _, foot := range feet {
		distance, bearing := math.Hypot(foot.X-centre.X, foot.Y-centre.Y), math.Atan2(foot.Y-centre.Y, foot.X-centre.X)
		if size = max(size, distance); distance > margin {
			directions = append(directions, bearing+math.Acos(margin/distance), bearing-math.Acos(margin/distance))
		}
	}
	for _, direction := range directions {
		set := []int{}
		for i, foot := range feet {
			if (foot.X-centre.X)*math.Cos(direction)+(foot.Y-centre.Y)*math.Sin(direction) > margin+1e-9*size {
				set = append(set, i)
			}
		}
		within := func(inner, outer []int) bool {
			return !slices.ContainsFunc(inner, func(foot int) bool { return !slices.Contains(outer, foot) })
		}
		if !slices.ContainsFunc(sets, func(other []int) bool { return within(other, set) }) {
			sets = append(slices.DeleteFunc(sets, func(other []int) bool { return within(set, other) }), set)
		}
	}
	slices.SortFunc(sets, slices.Compare)
	return sets
}
