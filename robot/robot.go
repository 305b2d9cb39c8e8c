// Package robot says what machine a gait controller drives: its legs, its servos, its pace, and the caution that it
// learns.
package robot

import "example.com/ashinami/conditioning"

// Robot is the robot section of a gait spec.
type Robot struct {
	// StepTimes has each mode's seconds for a step, at the usual speed. A 0 leaves the choice to the controller.
	StepTimes []float64
	// Backward marks each mode in which the command to go forward takes the robot backward.
	Backward []bool
	// Legs and Servos are nil for plain outputs. The servos are by leg, and then in the order of the joints.
	Legs   []Leg
	Servos []Servo
	// Body is what the legs are on. Unless Measured is set, it is a typical hobby body that stands in for the real
	// one, and no pulse depends on its lengths.
	Body     Body
	Measured bool
	// Placed is false if it is not known where the legs are, as there is no body and their names do not say.
	Placed  bool
	Caution *Caution
}

// PlainStepTime is the seconds for a step of a robot with plain outputs, unless it gives them.
const PlainStepTime = 0.25

// Default is a robot with plain outputs.
func Default() *Robot { return &Robot{} }

// StepTime is the seconds for a step of a robot with plain outputs, which has one pace for every mode.
func (r *Robot) StepTime() float64 {
	if len(r.StepTimes) == 0 || r.StepTimes[0] == 0 {
		return PlainStepTime
	}
	return r.StepTimes[0]
}

// Walks reports whether the robot has servos, and so a controller for its legs.
func (r *Robot) Walks() bool { return len(r.Legs) > 0 }

// Joint is one of a leg's.
type Joint int

// The joints. A leg with two has no knee.
const (
	Lift  Joint = iota // raises the femur
	Swing              // turns the leg about the hip
	Knee               // turns the tibia on the femur
)

var jointNames = []string{"lift", "swing", "knee"}

func (j Joint) String() string { return jointNames[j] }

// FrameTime is the seconds from one pulse of a servo to the next.
const FrameTime = 0.02

// Servo drives a joint. Its widths are in microseconds.
type Servo struct {
	Name  string
	Leg   int
	Joint Joint
	// With a measured body, Min and Max are limits. Without one, they give the stroke or the lift. All three widths
	// include any trim.
	Min, Centre, Max int
	// Reversed means that a shorter pulse, and not a longer one, moves the foot forward, up or outward.
	Reversed  bool
	PerDegree float64
	Slew      int // the most that the width changes in a second
}

// Servo returns the one that drives a joint of a leg.
func (r *Robot) Servo(leg int, joint Joint) *Servo { return &r.Servos[leg*r.Body.Joints+int(joint)] }

// Degrees returns the angle of the joint for a pulse. It is positive forward, up or outward.
func (s *Servo) Degrees(width int) float64 {
	if s.Reversed {
		return float64(s.Centre-width) / s.PerDegree
	}
	return float64(width-s.Centre) / s.PerDegree
}

// Width is the reverse of Degrees, before any rounding or limit.
func (s *Servo) Width(degrees float64) float64 {
	if s.Reversed {
		return float64(s.Centre) - degrees*s.PerDegree
	}
	return float64(s.Centre) + degrees*s.PerDegree
}

// Caution makes a walker that learns when a cue is followed by a hazard, and changes to a safer gait just before.
type Caution struct {
	Mode int
	// Experiment sets the learning circuit's parameters and scales. It gives verify trials to run, too.
	Experiment *conditioning.Experiment
	// Threshold is the response at which the gait changes.
	Threshold float64

	settings string // as a file gives them, less the gait
}
