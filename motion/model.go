package motion

import (
	"bytes"
	"fmt"
	"math"

	"example.com/ashinami/robot"
)

const millimetre = 0.001 // MuJoCo works in metres

// Masses, in kilograms. They are a plain rule and not a parts list: a hexapod comes to 1.21 with 12 servos and 1.39
// with 18, either side of a typical 1.3. The body has all that is not in the legs' three links.
const (
	baseMass     = 0.85
	massPerServo = 0.03
	linkMass     = 0.01
)

// A servo of the MG996R's class.
const (
	stallTorque = 0.9        // N m
	stallError  = 6 * degree // at which the position loop saturates
	freeSpeed   = 6.2        // rad/s
	servoLag    = 0.02       // seconds: the time constant of a first-order filter on the target
	// armature is the motor's inertia through the gears, in kg m². It is an estimate, which leaves the unloaded loop
	// with a damping ratio of 0.55.
	armature = 0.002
)

const (
	friction = 0.8
	// footRadius, in millimetres, is small because a foot that rolls moves its centre, which counts as slip.
	footRadius = 1
	// stepsPerFrame gives steps of 4 ms. Steps of 1 ms changed the speeds of hexapods' gaits by about 1%.
	stepsPerFrame = 5
)

// belly returns how many millimetres the body reaches below the hips. A spec does not say, so it is thin enough to
// clear the floor at any standing height.
func belly(b robot.Body) float64 { return min(10, b.Height/4) }

// Model returns the MJCF that Physics runs. Its legs are numbered from 0 in the robot's order. Each actuator is a
// servo, in the robot's order too, and takes the joint's angle in radians: positive forward, up or outward.
func Model(r *robot.Robot) []byte {
	var b bytes.Buffer
	const timeStep = robot.FrameTime / stepsPerFrame
	const gain = stallTorque / stallError
	// Elliptic cones with a high impratio keep planted feet from creeping. Two steps is the least time constant that
	// MuJoCo allows a contact. Damping stands for the motor's back EMF, and Euler integrates it implicitly.
	fmt.Fprintf(&b, `<mujoco model="ashinami">
  <compiler angle="degree" inertiafromgeom="true"/>
  <option timestep="%g" integrator="Euler" cone="elliptic" impratio="1000"/>
  <default>
    <joint armature="%g" damping="%.6g"/>
    <geom contype="0" conaffinity="0" friction="%g" solref="%g 1" solimp="0.95 0.99 0.001"/>
    <general dyntype="filter" dynprm="%g" gainprm="%.6g" biastype="affine" biasprm="0 %.6g 0"
             forcelimited="true" forcerange="%g %g"/>
  </default>
`, timeStep, armature, stallTorque/freeSpeed, friction, 2*timeStep, servoLag, gain, -gain, -stallTorque, stallTorque)
	writeWorld(&b, r)
	b.WriteString("  <actuator>\n")
	for _, s := range r.Servos {
		fmt.Fprintf(&b, "    <general name=\"%[1]s%[2]d\" joint=\"%[1]s%[2]d\"/>\n", s.Joint, s.Leg)
	}
	b.WriteString("  </actuator>\n</mujoco>\n")
	return b.Bytes()
}

// writeWorld writes the floor and the robot. Each foot is a sphere about the kinematic foot, and the floor is one
// radius below zero, so a foot touches it at a height of zero however the tibia leans.
func writeWorld(b *bytes.Buffer, r *robot.Robot) {
	const leastHalfSide = 10 // millimetres, for hips that are all in one line
	halfLength, halfWidth := float64(leastHalfSide), float64(leastHalfSide)
	for _, l := range r.Legs {
		halfLength = max(halfLength, math.Abs(l.Hip.X))
		halfWidth = max(halfWidth, math.Abs(l.Hip.Y))
	}
	mass := baseMass + massPerServo*float64(len(r.Servos)) - 3*linkMass*float64(len(r.Legs))
	fmt.Fprintf(b, `  <worldbody>
    <light directional="true" pos="0 0 2" dir="0 0 -1"/>
    <geom name="floor" type="plane" pos="%s" size="5 5 0.1" conaffinity="1" rgba="0.8 0.8 0.8 1"/>
    <body name="body" pos="%s">
      <freejoint/>
      <geom name="body" type="box" size="%s" mass="%.6g" contype="1"/>
`, metres(0, 0, -footRadius), metres(0, 0, r.Body.Tibia), metres(halfLength, halfWidth, belly(r.Body)), mass)
	for leg := range r.Legs {
		writeLeg(b, r, leg)
	}
	b.WriteString("    </body>\n  </worldbody>\n")
}

// writeLeg writes a leg in axes whose X points along it.
func writeLeg(b *bytes.Buffer, r *robot.Robot, leg int) {
	l, body := r.Legs[leg], r.Body
	swingAxis := "0 0 1"
	if l.Left {
		swingAxis = "0 0 -1"
	}
	line := func(depth int, format string, args ...any) {
		fmt.Fprintf(b, "%*s%s\n", 6+2*depth, "", fmt.Sprintf(format, args...))
	}
	line(0, `<body name="coxa%d" pos="%s" euler="0 0 %g">`, leg, metres(l.Hip.X, l.Hip.Y, 0), l.Heading)
	line(1, `<joint name="swing%d" axis="%s"/>`, leg, swingAxis)
	line(1, "%s", link(body.Coxa, 0))
	line(1, `<body name="femur%d" pos="%s">`, leg, metres(body.Coxa, 0, 0))
	line(2, `<joint name="lift%d" axis="0 -1 0"/>`, leg)
	line(2, "%s", link(body.Femur, 0))
	line(2, `<body name="tibia%d" pos="%s">`, leg, metres(body.Femur, 0, 0))
	if body.Joints == 3 {
		line(3, `<joint name="knee%d" axis="0 -1 0"/>`, leg)
	}
	line(3, "%s", link(0, body.Tibia))
	foot := metres(0, 0, -body.Tibia)
	line(3, `<geom name="foot%d" pos="%s" size="%g" mass="0" contype="1"/>`, leg, foot, footRadius*millimetre)
	line(3, `<site name="foot%d" pos="%s" size="%g"/>`, leg, foot, footRadius*millimetre)
	line(2, "</body>")
	line(1, "</body>")
	line(0, "</body>")
}

// link returns a bar that runs outward or downward from its joint. It is a box, which unlike a capsule may have no
// length.
func link(outward, downward float64) string {
	const halfWidth = 3 // millimetres; the bar collides with nothing, so this is for looks
	return fmt.Sprintf(`<geom type="box" pos="%s" size="%s" mass="%g"/>`, metres(outward/2, 0, -downward/2),
		metres(max(outward/2, halfWidth), halfWidth, max(downward/2, halfWidth)), linkMass)
}

// metres formats three lengths that are in millimetres.
func metres(x, y, z float64) string {
	return fmt.Sprintf("%.6g %.6g %.6g", x*millimetre, y*millimetre, z*millimetre)
}
