package motion

import (
	"encoding/json"
	"math"
	"testing"

	"example.com/ashinami/robot"
)

// walks are what both Kinematics and Physics must get right. Feet with two joints slip, since they move on arcs.
var walks = []struct {
	name, body          string
	walker              walker
	leastSlip, mostSlip float64
}{
	{"two joints, tripod", twoJoints, walker{pattern: tripod, forward: 50}, 0.04, 0.12},
	{"two joints, backward", twoJoints, walker{pattern: tripod, forward: -50}, 0.04, 0.12},
	{"two joints, tetrapod", twoJoints, walker{pattern: tetrapod, forward: 50}, 0.04, 0.12},
	{"two joints, wave", twoJoints, walker{pattern: wave, forward: 50}, 0.04, 0.12},
	{"three joints, tripod", threeJoints, walker{pattern: tripod, forward: 50}, 0, 0.02},
	{"three joints, tetrapod", threeJoints, walker{pattern: tetrapod, forward: 50}, 0, 0.02},
	{"three joints, wave", threeJoints, walker{pattern: wave, forward: 50}, 0, 0.02},
	{"three joints, left", threeJoints, walker{pattern: tripod, sideways: 40}, 0, 0.02},
	{"three joints, on the spot", threeJoints, walker{pattern: tripod, turn: 15}, 0, 0.02},
	{"three joints, arc right", threeJoints, walker{pattern: tripod, forward: 40, turn: -10}, 0, 0.05},
}

// checkGaits measures two cycles of each walk, after one to get going.
func checkGaits(t *testing.T, tolerance float64, run func(*testing.T, *robot.Robot, [][]int) *Track) {
	for _, test := range walks {
		t.Run(test.name, func(t *testing.T) {
			r, w := parse(t, test.body), test.walker
			m := run(t, r, w.widths(r, 3*w.cycle())).Measure(w.cycle(), 3*w.cycle())
			t.Logf("%+.3v", m)
			seconds := w.groundedTime()
			near(t, "forward", m.Forward*seconds, w.forward, 50*tolerance)
			near(t, "sideways", m.Sideways*seconds, w.sideways, 50*tolerance)
			near(t, "turn", m.Turn*seconds, w.turn, 15*tolerance)
			if m.Slip < test.leastSlip || m.Slip > test.mostSlip || m.Margin <= 0 || m.Tilt >= 1 || m.Fell {
				t.Errorf("got %+v, want a steady walk with a slip of %g to %g", m, test.leastSlip, test.mostSlip)
			}
		})
	}
}

func TestKinematicGaits(t *testing.T) {
	checkGaits(t, 0.02, func(_ *testing.T, r *robot.Robot, widths [][]int) *Track { return Kinematics(r, widths) })
}

// unmirrored returns a robot, and the pulses of a controller that forgot that its left swing servos are reversed.
func unmirrored(t *testing.T, frames int) (*robot.Robot, [][]int) {
	mistaken := parse(t, twoJoints+"  servos: {left_swing: {direction: normal}}\n")
	return parse(t, twoJoints), walker{pattern: tripod, forward: 50}.widths(mistaken, frames)
}

func TestHeadingCountsWholeTurns(t *testing.T) {
	r, widths := unmirrored(t, 600)
	track := Kinematics(r, widths)
	near(t, "forward", track.Measure(40, 600).Forward, 0, 1)
	if heading := track.Frames[599].Heading; heading < 360 {
		t.Errorf("the heading is %g, want more than a turn to the left", heading)
	}
}

func TestStanding(t *testing.T) {
	r := parse(t, twoJoints)
	track := Kinematics(r, hold(r, 10, centred))
	near(t, "height", track.Frames[9].Height, 50, 1e-9)
	m := track.Measure(0, 10)
	near(t, "margin", m.Margin, 120, 1e-9)
	near(t, "movement", math.Abs(m.Forward)+math.Abs(m.Sideways)+math.Abs(m.Turn)+m.Slip, 0, 1e-9)
}

func leftLifted(l robot.Leg) robot.Angles {
	if l.Left {
		return robot.Angles{robot.Lift: 80}
	}
	return robot.Angles{}
}

func TestKinematicsWithoutSupport(t *testing.T) {
	r := parse(t, twoJoints)
	near(t, "margin on one side", Kinematics(r, hold(r, 1, leftLifted)).Frames[0].Margin, -140, 1e-6)
	raised := hold(r, 2, func(robot.Leg) robot.Angles { return robot.Angles{robot.Lift: 80} })
	if m := Kinematics(r, raised).Measure(0, 2); !m.Fell || m.Margin >= 0 {
		t.Errorf("with every leg lifted, got %+v, want a fall", m)
	}
}

func TestMargin(t *testing.T) {
	for _, test := range []struct {
		name string
		feet []vector
		want float64
	}{
		{"one foot", []vector{3 + 4i}, -5},
		{"one place twice", []vector{3 + 4i, 3 + 4i, 3 + 4i}, -5},
		{"on a line", []vector{-1 - 1i, 2 + 2i}, 0},
		{"beyond a line's end", []vector{2, 3, 4}, -2},
		{"inside", []vector{-2 - 3i, 5 + 3i, 1, -2 + 3i, 5 - 3i, -2, 5 + 3i}, 2},
		{"beyond an edge", []vector{2 - 1i, 2 + 1i, 5}, -2},
		{"beyond a corner", []vector{3 + 4i, 9 + 4i, 3 + 9i}, -5},
	} {
		f := Frame{X: 10, Y: 20, Feet: []Foot{{Point: robot.Point{X: 10, Y: 20}}}}
		for _, p := range test.feet {
			f.Feet = append(f.Feet, Foot{robot.Point{X: f.X + real(p), Y: f.Y + imag(p)}, true})
		}
		near(t, test.name, margin(&f), test.want, 1e-9)
	}
}

func TestOneFootFixesNoTurn(t *testing.T) {
	before := []Foot{{robot.Point{X: 0.7, Y: 100.1}, true}}
	after := []Foot{{robot.Point{X: -4.3, Y: 100.1}, true}}
	shift, turn := rigidMotion(before, after)
	near(t, "error in the shift", length(shift-5), 0, 1e-9)
	near(t, "turn", turn, 0, 0)
}

func TestDraggedFeetSlipTheWholeDistance(t *testing.T) {
	r := parse(t, threeJoints)
	for name, speed := range map[string]Frame{"straight": {X: 2}, "on the spot": {Heading: 1}} {
		track := newTrack(r, 50)
		for i := range track.Frames {
			f := &track.Frames[i]
			f.X, f.Heading = speed.X*float64(i), speed.Heading*float64(i)
			for leg, place := range track.Stance {
				p := f.position() + rotation(f.Heading)*complex(place.X, place.Y)
				f.Feet[leg] = Foot{robot.Point{X: real(p), Y: imag(p)}, true}
			}
		}
		m := track.Measure(10, 30)
		near(t, name+": slip", m.Slip, 1, 1e-9)
		near(t, name+": forward", m.Forward, 50*speed.X, 1e-9)
		near(t, name+": turn", m.Turn, 50*speed.Heading, 1e-9)
	}
}

func TestMeasuresAreAlwaysFinite(t *testing.T) {
	r := parse(t, twoJoints)
	for _, track := range []*Track{
		{}, Kinematics(r, nil), Kinematics(r, hold(r, 3, centred)), Kinematics(robot.Default(), make([][]int, 3)),
	} {
		for first := -1; first < 5; first++ {
			for end := -1; end < 5; end++ {
				_, err := json.Marshal(track.Measure(first, end)) // refuses NaN and infinity
				if err != nil {
					t.Errorf("frames %d to %d: %v", first, end, err)
				}
			}
		}
	}
}

func BenchmarkKinematics(b *testing.B) {
	r := parse(b, threeJoints)
	widths := walker{pattern: wave, forward: 50}.widths(r, 5000)
	for b.Loop() {
		Kinematics(r, widths)
	}
}
