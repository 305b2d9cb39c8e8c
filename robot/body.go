package robot

import (
	"math"

	"example.com/ashinami/gait"
)

// Body gives the lengths that all the legs share, in millimetres.
type Body struct {
	Joints int // in each leg: 2 or 3
	// Coxa runs level from the hip to the lift joint. With every servo at its centre, the femur is level too, and the
	// tibia hangs straight down.
	Coxa, Femur, Tibia float64
	// Height is that of the hips when the robot stands.
	Height float64
	// Stride is how far the body moves during a leg's grounded steps, and Lift how high a foot rises.
	Stride, Lift float64
}

// Leg is where a leg is on the body. X is forward, Y left and Z up, from the centre of mass at the height of the hips.
type Leg struct {
	Name string
	// Output is the network's output that lifts it.
	Output int
	Hip    gait.Point
	// Heading is where it points with its swing servo at the centre, in degrees counter-clockwise from forward.
	Heading float64
	Left    bool
}

// Point is a place in space, in millimetres.
type Point struct{ X, Y, Z float64 }

// Angles has each joint's in degrees, by Joint. They are positive forward, up and outward.
type Angles [3]float64

const degree = math.Pi / 180

// Axes returns the leg's own directions on the ground: the way that it points, and the way that a swing forward
// starts to move its foot.
func (l Leg) Axes() (outward, across gait.Point) {
	sin, cos := math.Sincos(l.Heading * degree)
	if l.Left {
		return gait.Point{X: cos, Y: sin}, gait.Point{X: sin, Y: -cos}
	}
	return gait.Point{X: cos, Y: sin}, gait.Point{X: -sin, Y: cos}
}

// Profile returns how far from the hip a foot is along the ground, and how far above it, for the angles of its lift
// joint and its knee.
func (b Body) Profile(lift, knee float64) (radius, z float64) {
	sinFemur, cosFemur := math.Sincos(lift * degree)
	sinTibia, cosTibia := math.Sincos((lift + knee) * degree)
	return b.Coxa + b.Femur*cosFemur + b.Tibia*sinTibia, b.Femur*sinFemur - b.Tibia*cosTibia
}

// Foot is the forward kinematics of a leg.
func (b Body) Foot(l Leg, a Angles) Point {
	radius, z := b.Profile(a[Lift], a[Knee])
	sin, cos := math.Sincos(a[Swing] * degree)
	outward, across := l.Axes()
	return Point{
		X: l.Hip.X + radius*(cos*outward.X+sin*across.X),
		Y: l.Hip.Y + radius*(cos*outward.Y+sin*across.Y),
		Z: z,
	}
}

// Reach is the inverse of Profile, with the knee above the foot. A leg without a knee takes no notice of the radius.
// For a place that is out of reach, it gives the nearest angles and false.
func (b Body) Reach(radius, z float64) (lift, knee float64, reached bool) {
	if b.Joints == 2 {
		sine := z / math.Hypot(b.Femur, b.Tibia)
		return (math.Asin(within1(sine)) + math.Atan2(b.Tibia, b.Femur)) / degree, 0, math.Abs(sine) < 1
	}
	out := radius - b.Coxa
	sine := (out*out + z*z - b.Femur*b.Femur - b.Tibia*b.Tibia) / (2 * b.Femur * b.Tibia) // by the law of cosines
	knee = math.Asin(within1(sine))
	lift = math.Atan2(z, out) + math.Atan2(b.Tibia*math.Cos(knee), b.Femur+b.Tibia*math.Sin(knee))
	return math.Remainder(lift/degree, 360), knee / degree, math.Abs(sine) < 1
}

func within1(value float64) float64 { return min(max(value, -1), 1) }

// Radius is how far from its hip a foot is when the robot stands.
func (b Body) Radius() float64 {
	if b.Joints == 3 {
		return b.Coxa + b.Femur
	}
	lift, _, _ := b.Reach(0, -b.Height)
	radius, _ := b.Profile(lift, 0)
	return radius
}

// Stance returns where each foot is when the robot stands.
func (r *Robot) Stance() (feet []gait.Point) {
	radius := r.Body.Radius()
	for _, l := range r.Legs {
		outward, _ := l.Axes()
		feet = append(feet, gait.Point{X: l.Hip.X + radius*outward.X, Y: l.Hip.Y + radius*outward.Y})
	}
	return feet
}

// Angles returns those of a leg's joints, given a width for every servo.
func (r *Robot) Angles(leg int, widths []int) (a Angles) {
	for joint := range r.Body.Joints {
		servo := leg*r.Body.Joints + joint
		a[joint] = r.Servos[servo].Degrees(widths[servo])
	}
	return a
}

// typical stands in for a body that was not measured. It is a small hobby hexapod's.
var typical = Body{Joints: 2, Coxa: 30, Femur: 60, Tibia: 50, Height: 50, Stride: 50, Lift: 25}

// placeTypically puts legs in rows down the two sides, by their names. If those do not say, all count as right ones,
// in one row, so that none is mirrored, and it returns false.
func placeTypically(legs []Leg) bool {
	const rowSpacing, halfWidth = 120, 50
	var names []string
	for _, l := range legs {
		names = append(names, l.Name)
	}
	places, err := gait.Places(names)
	for i := range legs {
		l := &legs[i]
		l.Hip.Y, l.Heading = -halfWidth, -90
		if err != nil {
			continue
		}
		l.Hip.X = rowSpacing * (float64(places[i].Row) - float64(len(legs)/2-1)/2)
		if !places[i].Right {
			l.Left = true
			l.Hip.Y, l.Heading = halfWidth, 90
		}
	}
	return err == nil
}
