package robot

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/ashinami/network"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte("robot: {step_time: 0.2, servos: {min: 1300, slew: 4000, lift: {centre: 1400}, a_swing: {direction: reversed}}}"))
	f.Add([]byte("robot: {caution: {gait: synchronous, cue_time: 4, threshold: 0.4, parameters: {sigma: 0.2}}}"))
	net, _ := network.Parse("n.bnet", []byte("a, !b_lift\nb_lift, a"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse("r.yaml", data, net)
		if err != nil {
			return
		}
		for _, s := range r.Servos {
			if !(400 <= s.Min && s.Min <= s.Centre && s.Centre <= s.Max && s.Max <= 2600 && s.Slew > 0) {
				t.Errorf("%+v could drive a servo past its ends", s)
			}
		}
		if !(r.StepTime() > 0) || r.Caution != nil && (r.Caution.Mode != 0 || !(r.Caution.Threshold > 0)) {
			t.Errorf("%+v was accepted", r)
		}
	})
}

const body = `body: {joints: 3, hips: {R1: [10, -40, -60], L1: [10, 40, 60]}, coxa: 30, femur: 60, tibia: 80, height: 70, stride: 40, lift: 20, us_per_degree: 10}`

func parse(t *testing.T, section string) (*Robot, *network.Network) {
	t.Helper()
	net, _ := network.Parse("n.bnet", []byte("R1, !R1\nL1, R1"))
	r, err := Parse("r.yaml", []byte("robot: {"+section+"}"), net)
	if err != nil {
		t.Fatal(err)
	}
	return r, net
}

func TestNarrowerSettingsOverrideWiderOnes(t *testing.T) {
	r, _ := parse(t, body+", servos: {trim: 1, knee: {trim: 2}, left: {trim: 3}, left_lift: {trim: 4}, R1: {slew: 900}, R1_knee: {trim: 5}}")
	var got []string
	for _, s := range r.Servos {
		got = append(got, fmt.Sprint(s.Name, " ", s.Centre, " ", s.Slew, " ", s.Reversed, " ", s.PerDegree))
	}
	want := []string{
		"R1_lift 1501 900 false 10", "R1_swing 1501 900 false 10", "R1_knee 1505 900 false 10",
		"L1_lift 1504 5000 false 10", "L1_swing 1503 5000 true 10", "L1_knee 1503 5000 false 10",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFileReadsBackTheSame(t *testing.T) {
	for _, section := range []string{
		"servos: {min: 1300, left: {trim: -20}}",
		body + ", step_time: 0.5, backward: synchronous, caution: {gait: synchronous, cue_time: 3, threshold: 0.4, parameters: {sigma: 0.2}}",
	} {
		r, net := parse(t, section)
		again, err := Parse("r.yaml", r.File(net), net)
		if err != nil || !reflect.DeepEqual(r, again) {
			t.Errorf("%s\nreads back as %+v, %v", r.File(net), again, err)
		}
	}
}

// With every servo at its centre the femur is level and the tibia hangs down, and a longer pulse turns both hips
// counter-clockwise.
func TestTheSensesOfTheJoints(t *testing.T) {
	r, _ := parse(t, body)
	foot := func(leg int, widths ...int) Point {
		return r.Body.Foot(r.Legs[leg], r.Angles(leg, slices.Repeat(widths, 2)))
	}
	for _, c := range []struct{ got, want Point }{
		{foot(0, 1500, 1500, 1500), Point{55, -40 - 45*math.Sqrt(3), -80}},
		{foot(0, 1500, 2100, 1500), Point{100, -40, -80}},
		{foot(1, 1500, 1800, 1500), Point{10, 130, -80}},
		{foot(1, 2400, 1800, 1500), Point{10, 150, 60}},
		{foot(1, 1500, 1800, 2400), Point{10, 210, 0}},
	} {
		if math.Abs(c.got.X-c.want.X)+math.Abs(c.got.Y-c.want.Y)+math.Abs(c.got.Z-c.want.Z) > 1e-9 {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestReachUndoesProfile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 1000 {
		b := Body{Joints: 2 + i%2, Coxa: 50 * random.Float64(), Femur: 40 + 50*random.Float64(), Tibia: 40 + 50*random.Float64()}
		lift, knee := 40*random.Float64()-20, float64(i%2)*(160*random.Float64()-80)
		gotLift, gotKnee, reached := b.Reach(b.Profile(lift, knee))
		if !reached || math.Abs(gotLift-lift)+math.Abs(gotKnee-knee) > 1e-6 {
			t.Fatalf("%+v at %v and %v gives %v and %v", b, lift, knee, gotLift, gotKnee)
		}
	}
}
