package motion

import (
	"math"
	"math/cmplx"

	"example.com/ashinami/robot"
)

// Kinematics returns the track of a robot whose servos follow their pulses at once, and whose body stays level. The
// lowest feet are grounded. Between frames, the body makes the rigid motion that best keeps them still, by least
// squares, and what is left is slip.
//
// Tilt and Torque are 0. The robot cannot topple, though a negative Margin shows that it would start to, so Fell means
// only that no foot holds the body off the floor. Each frame must have a width for every servo.
func Kinematics(r *robot.Robot, widths [][]int) *Track {
	t := newTrack(r, len(widths))
	if !r.Walks() {
		return t
	}
	tolerance := groundTolerance(r)
	before, after := make([]Foot, len(r.Legs)), make([]Foot, len(r.Legs)) // in the body's axes
	var position vector
	var heading float64
	facing := rotation(heading)
	for i := range t.Frames {
		f := &t.Frames[i]
		f.Height = stand(r, widths[i], tolerance, after)
		shift, turn := rigidMotion(before, after)
		position += facing * shift
		heading += turn
		facing = rotation(heading)
		for leg, foot := range after {
			p := position + facing*foot.position()
			f.Feet[leg] = Foot{robot.Point{X: real(p), Y: imag(p), Z: f.Height + foot.Z}, foot.Grounded}
		}
		f.X, f.Y, f.Heading = real(position), imag(position), heading
		f.Margin = margin(f)
		f.Fell = f.Height <= belly(r.Body)
		before, after = after, before
	}
	return t
}

// groundTolerance returns how many millimetres above the lowest foot another is still grounded.
func groundTolerance(r *robot.Robot) float64 {
	// A hobby servo gives about this much under a robot's weight, so a foot that close to the floor does touch it.
	const sag = 1
	// Rounding to whole microseconds can part two feet by the lift's and the knee's step, each at its longest lever.
	tolerance := float64(sag)
	for _, s := range r.Servos {
		tolerance = max(tolerance, (r.Body.Femur+2*r.Body.Tibia)*degree/s.PerDegree)
	}
	return tolerance
}

// stand sets the feet in the body's axes, and returns the body's height.
func stand(r *robot.Robot, widths []int, tolerance float64, feet []Foot) float64 {
	height := belly(r.Body)
	for leg, l := range r.Legs {
		feet[leg].Point = r.Body.Foot(l, r.Angles(leg, widths))
		height = max(height, -feet[leg].Z)
	}
	for leg := range feet {
		feet[leg].Grounded = height+feet[leg].Z <= tolerance
	}
	return height
}

// rigidMotion returns the body's shift, in its earlier axes, and its turn in degrees. It solves the orthogonal
// Procrustes problem in the plane for the feet that stay grounded. With none, the body stays where it is.
func rigidMotion(before, after []Foot) (shift vector, turn float64) {
	var sumBefore, sumAfter, products, count vector
	for leg := range before {
		if before[leg].Grounded && after[leg].Grounded {
			sumBefore += before[leg].position()
			sumAfter += after[leg].position()
			products += before[leg].position() * cmplx.Conj(after[leg].position())
			count++
		}
	}
	if count == 0 {
		return 0, 0
	}
	// Feet in one place fix no angle. Their covariance is rounding error, far below this many square millimetres.
	const leastCovariance = 1e-6
	covariance := products - sumBefore*cmplx.Conj(sumAfter)/count
	if length(covariance) > leastCovariance {
		turn = math.Atan2(imag(covariance), real(covariance)) / degree
	}
	return (sumBefore - rotation(turn)*sumAfter) / count, turn
}
