package motion

import (
	"math"
	"slices"
	"testing"

	"example.com/ashinami/gait"
	"example.com/ashinami/robot"
)

const (
	twoJoints = `
name: two
legs: 6
gaits: [tripod]
robot:
  body:
    joints: 2
    hips: {R1: [120, -50, -90], R2: [0, -50, -90], R3: [-120, -50, -90],
           L1: [120, 50, 90], L2: [0, 50, 90], L3: [-120, 50, 90]}
    coxa: 30
    femur: 60
    tibia: 50
    stride: 50
    lift: 25
`
	threeJoints = `
name: three
legs: 6
gaits: [tripod]
robot:
  body:
    joints: 3
    hips: {R1: [100, -45, -55], R2: [0, -60, -90], R3: [-100, -45, -125],
           L1: [100, 45, 55], L2: [0, 60, 90], L3: [-100, 45, 125]}
    coxa: 30
    femur: 60
    tibia: 80
    stride: 50
    lift: 25
`
)

func parse(t testing.TB, text string) *robot.Robot {
	t.Helper()
	spec, err := gait.Parse("robot.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	r, err := robot.Parse("robot.yaml", []byte(text), spec.Outline())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// pattern lists the legs that are lifted in each step of a gait.
type pattern [][]string

var (
	tripod   = pattern{{"R1", "L2", "R3"}, {"L1", "R2", "L3"}}
	tetrapod = pattern{{"R1", "L2"}, {"R3", "L1"}, {"R2", "L3"}}
	wave     = pattern{{"R3"}, {"R2"}, {"R1"}, {"L3"}, {"L2"}, {"L1"}}
)

const (
	framesPerStep = 20
	airShare      = 0.8 // of a leg's lifted step
)

// walker is a plain floating-point controller. It moves every grounded foot at one velocity of the body, and swings
// the others from and to the ground's speed under a half sine of height.
type walker struct {
	pattern pattern
	// The body's movement during a leg's grounded steps, in millimetres and degrees.
	forward, sideways, turn float64
}

func (w walker) cycle() int { return len(w.pattern) * framesPerStep }

// groundedTime is the seconds that a leg's grounded steps take.
func (w walker) groundedTime() float64 { return float64(w.cycle()-framesPerStep) * robot.FrameTime }

// foot returns a foot's place in its stroke, from -0.5 at the back to 0.5 at the front, and its share of the lift.
func (w walker) foot(name string, frame int) (stroke, lift float64) {
	steps := float64(len(w.pattern))
	lifted := slices.IndexFunc(w.pattern, func(legs []string) bool { return slices.Contains(legs, name) })
	since := math.Mod(float64(frame)/framesPerStep-float64(lifted)+steps, steps)
	air := min(max((since-(1-airShare)/2)/airShare, 0), 1)
	return -0.5 + (steps*air*air*(3-2*air)-since)/(steps-1), math.Sin(math.Pi * air)
}

func (w walker) widths(r *robot.Robot, frames int) [][]int {
	stance := r.Stance()
	widths := make([][]int, frames)
	for frame := range widths {
		for leg, l := range r.Legs {
			stroke, lift := w.foot(l.Name, frame)
			p := complex(stance[leg].X, stance[leg].Y) * rotation(stroke*w.turn)
			p += complex(stroke*w.forward-l.Hip.X, stroke*w.sideways-l.Hip.Y)
			_, across := l.Axes()
			var a robot.Angles
			a[robot.Lift], a[robot.Knee], _ = r.Body.Reach(length(p), lift*r.Body.Lift-r.Body.Height)
			radius, _ := r.Body.Profile(a[robot.Lift], a[robot.Knee])
			a[robot.Swing] = math.Asin(dot(p, complex(across.X, across.Y))/radius) / degree
			widths[frame] = append(widths[frame], legWidths(r, leg, a)...)
		}
	}
	return widths
}

func legWidths(r *robot.Robot, leg int, a robot.Angles) (widths []int) {
	for joint := range robot.Joint(r.Body.Joints) {
		widths = append(widths, int(math.Round(r.Servo(leg, joint).Width(a[joint]))))
	}
	return widths
}

// hold returns frames of one pose.
func hold(r *robot.Robot, frames int, angles func(l robot.Leg) robot.Angles) [][]int {
	var row []int
	for leg, l := range r.Legs {
		row = append(row, legWidths(r, leg, angles(l))...)
	}
	return slices.Repeat([][]int{row}, frames)
}

func centred(robot.Leg) robot.Angles { return robot.Angles{} }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4g, want %.4g within %.4g", what, got, want, tolerance)
	}
}
