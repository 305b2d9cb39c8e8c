package gait

import (
	"math"
	"slices"
)

// Point is a place on the ground, in any unit of length.
type Point struct{ X, Y float64 }

// Toppling returns the minimal sets of feet whose lifting leaves the centre of mass unsupported: not inside the polygon
// of the other feet by more than the margin. The empty set is among them if it is unsupported even so.
//
// A stance fails if some direction has no grounded foot further than the margin from the centre. So each direction
// forbids the set of feet that are, and those sets are minimal in the directions where a foot is just at the margin.
func Toppling(feet []Point, centre Point, margin float64) (sets [][]int) {
	directions := []float64{0}
	size := margin // of the body, which scales the tolerance
	for _, foot := range feet {
		distance := math.Hypot(foot.X-centre.X, foot.Y-centre.Y)
		bearing := math.Atan2(foot.Y-centre.Y, foot.X-centre.X)
		size = max(size, distance)
		if distance > margin {
			directions = append(directions, bearing+math.Acos(margin/distance), bearing-math.Acos(margin/distance))
		}
	}
	for _, direction := range directions {
		set := []int{}
		for i, foot := range feet {
			reach := (foot.X-centre.X)*math.Cos(direction) + (foot.Y-centre.Y)*math.Sin(direction)
			if reach > margin+floatTolerance*size {
				set = append(set, i)
			}
		}
		if !slices.ContainsFunc(sets, func(other []int) bool { return isSubset(other, set) }) {
			sets = slices.DeleteFunc(sets, func(other []int) bool { return isSubset(set, other) })
			sets = append(sets, set)
		}
	}
	slices.SortFunc(sets, slices.Compare)
	return sets
}

func isSubset(inner, outer []int) bool {
	return !slices.ContainsFunc(inner, func(foot int) bool { return !slices.Contains(outer, foot) })
}
