// Package motion says what a robot does when its servos get a series of pulses: by kinematics in Go alone, or in
// physics with MuJoCo as an outside tool.
//
// Both take widths[frame][servo], in microseconds and in the order of the robot's servos. A frame lasts 20 ms. The
// robot starts standing still in the pose of widths[0], at the origin, with X forward, Y left and Z up from the floor.
package motion

import (
	"math"

	"example.com/ashinami/gait"
	"example.com/ashinami/robot"
)

const degree = math.Pi / 180

// Track is where a robot went.
type Track struct {
	// Frames has one for each frame of widths.
	Frames []Frame
	// Stance is where the feet stand, in the body's own axes. Measure needs it to give a turn a distance.
	Stance []gait.Point
}

// Frame is the state of a robot at the end of a frame. Lengths are in millimetres and angles in degrees.
type Frame struct {
	// X, Y and Height place the body's origin, which is its centre of mass.
	X, Y, Height float64
	// Heading is counter-clockwise from X, and counts whole turns.
	Heading float64
	// Tilt is the angle between the body's Z and the vertical.
	Tilt float64
	// Margin is the static stability margin: the distance along the floor from the body's origin to the edge of the
	// support polygon. It is negative outside. With no foot grounded, it is minus the distance to the nearest foot.
	Margin float64
	// Torque is the most that any servo delivered during the frame, in newton metres.
	Torque float64
	// Fell means that the body touched the floor during the frame, or is tilted past 30 degrees.
	Fell bool
	// Feet are in the order of the legs.
	Feet []Foot
}

// Foot is where a foot is in the world.
type Foot struct {
	robot.Point
	Grounded bool
}

// newTrack returns a track of blank frames.
func newTrack(r *robot.Robot, frames int) *Track {
	t := &Track{Frames: make([]Frame, frames), Stance: r.Stance()}
	legs := len(r.Legs)
	feet := make([]Foot, frames*legs)
	for i := range t.Frames {
		t.Frames[i].Feet = feet[i*legs : (i+1)*legs : (i+1)*legs]
	}
	return t
}

// A vector on the floor is a complex number x + iy, so that multiplying by a unit one rotates it.
type vector = complex128

func (f *Frame) position() vector { return complex(f.X, f.Y) }

func (f Foot) position() vector { return complex(f.X, f.Y) }

func rotation(degrees float64) vector {
	sin, cos := math.Sincos(degrees * degree)
	return complex(cos, sin)
}

func dot(a, b vector) float64 { return real(a)*real(b) + imag(a)*imag(b) }

func cross(a, b vector) float64 { return real(a)*imag(b) - imag(a)*real(b) }

func length(a vector) float64 { return math.Sqrt(dot(a, a)) }
