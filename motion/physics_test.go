package motion

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/robot"
)

// checkRan skips the test if the error says that MuJoCo is missing and tools are not required. Any other fails it.
func checkRan(t *testing.T, err error) {
	t.Helper()
	var missing *MissingError
	if errors.As(err, &missing) && !tooltest.Required() {
		tooltest.Announce(t.Name(), err)
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func physics(t *testing.T, r *robot.Robot, walks ...[][]int) []*Track {
	t.Helper()
	tooltest.Need(t, "cc")
	tracks, err := Physics(t.Context(), r, walks...)
	checkRan(t, err)
	return tracks
}

func TestPhysicalGaits(t *testing.T) {
	tooltest.Long(t)
	checkGaits(t, 0.05, func(t *testing.T, r *robot.Robot, widths [][]int) *Track { return physics(t, r, widths)[0] })
}

func TestPhysicsAgreesWithKinematics(t *testing.T) {
	for _, body := range []string{twoJoints, threeJoints} {
		r := parse(t, body)
		widths := walker{pattern: tripod, forward: 50}.widths(r, 120)
		tracks := physics(t, r, nil, widths)
		if len(tracks[0].Frames) != 0 || len(tracks[1].Frames) != 120 {
			t.Fatalf("got %d and %d frames, want 0 and 120", len(tracks[0].Frames), len(tracks[1].Frames))
		}
		got, want := tracks[1].Measure(40, 120), Kinematics(r, widths).Measure(40, 120)
		near(t, "forward", got.Forward, want.Forward, 0.04*want.Forward)
		near(t, "slip", got.Slip, want.Slip, 0.03)
		near(t, "margin", got.Margin, want.Margin, 12)
	}
}

func TestStandingRobotDoesNotCreep(t *testing.T) {
	r := parse(t, threeJoints)
	track := physics(t, r, hold(r, 500, centred))[0]
	first, last := track.Frames[0], track.Frames[499]
	near(t, "height", first.Height, 80, 1)
	near(t, "sinking in 10 s", first.Height-last.Height, 0, 0.05)
	for leg, foot := range last.Feet {
		near(t, "a foot's creep in 10 s", length(foot.position()-first.Feet[leg].position()), 0, 0.05)
		if !foot.Grounded {
			t.Errorf("foot %d is not grounded", leg)
		}
	}
}

// On a floor without friction, each lift servo holds a sixth of the weight at the femur's length.
func TestTorqueHoldsTheWeight(t *testing.T) {
	r := parse(t, twoJoints)
	model := bytes.Replace(Model(r), []byte("<geom contype"), []byte(`<geom condim="1" contype`), 1)
	f := runModel(t, r, model, hold(r, 1, centred))[0].Frames[0]
	near(t, "torque", f.Torque, 1.21*9.81/6*0.06, 0.02)
}

func TestUnmirroredRobotSpins(t *testing.T) {
	r, widths := unmirrored(t, 600)
	track := physics(t, r, widths)[0]
	m := track.Measure(40, 600)
	t.Logf("%+.3v, and %+.3v by kinematics", m, Kinematics(r, widths).Measure(40, 600))
	near(t, "forward", m.Forward, 0, 5)
	if heading := track.Frames[599].Heading; heading < 360 {
		t.Errorf("the heading is %g, want more than a turn to the left", heading)
	}
}

func TestLiftingOneSideFalls(t *testing.T) {
	r := parse(t, twoJoints)
	track := physics(t, r, append(hold(r, 10, centred), hold(r, 50, leftLifted)...))[0]
	if m := track.Measure(0, 10); m.Fell {
		t.Errorf("while standing, got %+v", m)
	}
	if m := track.Measure(10, 60); !m.Fell || m.Margin >= 0 || m.Tilt < 5 {
		t.Errorf("with one side lifted, got %+v, want a fall", m)
	}
}

// randomPoses returns frames with any widths that a pulse can have.
func randomPoses(r *robot.Robot, frames int) [][]int {
	random := rand.New(rand.NewPCG(1, 2))
	widths := make([][]int, frames)
	for frame := range widths {
		for range r.Servos {
			widths[frame] = append(widths[frame], robot.MinWidth+random.IntN(robot.MaxWidth-robot.MinWidth))
		}
	}
	return widths
}

func TestThrashingStaysStable(t *testing.T) {
	tooltest.Long(t)
	const unmeasured = "{name: unmeasured, legs: 4, gaits: [walk], robot: {servos: {}}}"
	for _, body := range []string{twoJoints, threeJoints, unmeasured} {
		r := parse(t, body)
		var widths [][]int
		for _, pose := range randomPoses(r, 200) {
			widths = append(widths, pose, pose, pose, pose, pose, pose, pose, pose)
		}
		for i, f := range physics(t, r, widths)[0].Frames {
			if f.Height < 0 || f.Height > 300 {
				t.Fatalf("in frame %d the height is %g", i, f.Height)
			}
		}
	}
}

// runModel is Physics for a model that a test has changed.
func runModel(t *testing.T, r *robot.Robot, model []byte, walks ...[][]int) (tracks []*Track) {
	t.Helper()
	tooltest.Need(t, "cc")
	d, err := newDriver(t.Context(), model)
	checkRan(t, err)
	defer d.remove()
	for _, widths := range walks {
		track, err := simulate(t.Context(), d, r, widths)
		checkRan(t, err)
		tracks = append(tracks, track)
	}
	return tracks
}

func TestModelMatchesForwardKinematics(t *testing.T) {
	for _, body := range []string{twoJoints, threeJoints} {
		r := parse(t, body)
		var poses [][][]int
		for _, pose := range randomPoses(r, 8) {
			poses = append(poses, [][]int{pose})
		}
		model := bytes.Replace(Model(r), []byte("<option "), []byte(`<option gravity="0 0 0" `), 1)
		model = bytes.ReplaceAll(model, []byte(` contype="1"`), nil) // the robot floats, and touches nothing
		for i, track := range runModel(t, r, model, poses...) {
			f := track.Frames[0]
			for leg, l := range r.Legs {
				want := r.Body.Foot(l, r.Angles(leg, poses[i][0]))
				near(t, l.Name+" X", f.Feet[leg].X-f.X, want.X, 0.001)
				near(t, l.Name+" Y", f.Feet[leg].Y-f.Y, want.Y, 0.001)
				near(t, l.Name+" Z", f.Feet[leg].Z-f.Height, want.Z, 0.001)
			}
		}
	}
}

func TestModelLeavesOutLegNames(t *testing.T) {
	r := parse(t, twoJoints)
	want := Model(r)
	r.Legs[0].Name, r.Servos[0].Name = `"/><`, `"/><`
	if !bytes.Equal(Model(r), want) {
		t.Error("a leg's name changed the model")
	}
}

func TestPhysicsErrors(t *testing.T) {
	r := parse(t, twoJoints)
	check := func(t *testing.T, err error, want string) {
		t.Helper()
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	const advice = " is not installed; on Debian or Ubuntu run: sudo apt-get install gcc libmujoco-dev"
	t.Run("plain outputs", func(t *testing.T) {
		_, err := Physics(t.Context(), robot.Default())
		check(t, err, "physics needs a robot with servos, but this one has plain outputs")
	})
	t.Run("short frame", func(t *testing.T) {
		_, err := Physics(t.Context(), r, [][]int{{1500}})
		check(t, err, "a frame needs a width for each of 12 servos, but frame 0 of walk 0 has 1")
	})
	t.Run("no compiler", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		_, err := Physics(t.Context(), r)
		check(t, err, "cc"+advice)
	})
	t.Run("no MuJoCo", func(t *testing.T) {
		tooltest.Need(t, "sh")
		dir := t.TempDir()
		err := os.WriteFile(filepath.Join(dir, "cc"), []byte("#!/bin/sh\nexit 1\n"), 0o755)
		if err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", dir)
		_, err = Physics(t.Context(), r)
		check(t, err, "MuJoCo"+advice)
	})
	t.Run("cancelled", func(t *testing.T) {
		tooltest.Need(t, "cc")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err := Physics(ctx, r, hold(r, 1, centred))
		check(t, err, "cc was stopped: context canceled")
	})
}
