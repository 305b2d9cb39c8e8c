package motion

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/ashinami/internal/parallel"
	"example.com/ashinami/robot"
)

const (
	// settlingFrames is half a second, for the servos to take the robot's weight before frame 0.
	settlingFrames = 25
	// fallenTilt is in degrees.
	fallenTilt = 30
	// contactTolerance, in millimetres, is there because a foot that slides in MuJoCo skims just above the floor.
	contactTolerance = 0.2
)

// Physics returns a track for each walk, from running Model in MuJoCo. It compiles a small driver once, and runs the
// walks on all cores. It uses the MuJoCo in CONDA_PREFIX if that has one, and otherwise the system's. Without MuJoCo
// or a C compiler, it returns a *MissingError.
func Physics(ctx context.Context, r *robot.Robot, walks ...[][]int) ([]*Track, error) {
	err := checkWalks(r, walks)
	if err != nil {
		return nil, err
	}
	d, err := newDriver(ctx, Model(r))
	if err != nil {
		return nil, err
	}
	defer d.remove()
	tracks := make([]*Track, len(walks))
	err = parallel.Each(ctx, len(walks), nil, func(walk int) error {
		track, err := simulate(ctx, d, r, walks[walk])
		tracks[walk] = track
		return err
	})
	if err != nil {
		return nil, err
	}
	return tracks, nil
}

func checkWalks(r *robot.Robot, walks [][][]int) error {
	if !r.Walks() {
		return errors.New("physics needs a robot with servos, but this one has plain outputs")
	}
	for walk, widths := range walks {
		for frame, row := range widths {
			if len(row) != len(r.Servos) {
				return fmt.Errorf("a frame needs a width for each of %d servos, but frame %d of walk %d has %d",
					len(r.Servos), frame, walk, len(row))
			}
		}
	}
	return nil
}

func simulate(ctx context.Context, d driver, r *robot.Robot, widths [][]int) (*Track, error) {
	t := newTrack(r, len(widths))
	if len(widths) == 0 {
		return t, nil
	}
	output, err := d.run(ctx, driverInput(r, widths))
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) != len(widths) {
		return nil, fmt.Errorf("MuJoCo printed %d lines for %d frames", len(lines), len(widths))
	}
	heading := 0.0
	for i, line := range lines {
		values, err := parseNumbers(line, bodyValues+3*len(r.Legs))
		if err != nil {
			return nil, err
		}
		t.Frames[i].read(values, heading)
		heading = t.Frames[i].Heading
	}
	return t, nil
}

func driverInput(r *robot.Robot, widths [][]int) []byte {
	height := Kinematics(r, widths[:1]).Frames[0].Height
	input := fmt.Appendln(nil, stepsPerFrame, settlingFrames, height*millimetre)
	for _, row := range widths {
		for servo, width := range row {
			input = fmt.Appendf(input, "%.6f ", r.Servos[servo].Degrees(width)*degree)
		}
		input = append(input, '\n')
	}
	return input
}

func parseNumbers(line string, count int) ([]float64, error) {
	values := make([]float64, 0, count)
	for field := range strings.FieldsSeq(line) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("MuJoCo printed %q in place of a number", field)
		}
		values = append(values, value)
	}
	if len(values) != count {
		return nil, fmt.Errorf("MuJoCo printed %d numbers for a frame, in place of %d", len(values), count)
	}
	return values, nil
}

// bodyValues is how many numbers come before the feet in a line of the driver's output.
const bodyValues = 9

// read sets a frame from a line of the driver's output. The heading is unwrapped to be near the previous one.
func (f *Frame) read(values []float64, previousHeading float64) {
	origin := millimetres(values)
	f.X, f.Y, f.Height = origin.X, origin.Y, origin.Z
	w, x, y, z := values[3], values[4], values[5], values[6]
	yaw := math.Atan2(2*(w*z+x*y), 1-2*(y*y+z*z)) / degree
	f.Heading = previousHeading + math.Remainder(yaw-previousHeading, 360)
	f.Tilt = 2 * math.Atan2(math.Hypot(x, y), math.Hypot(w, z)) / degree
	f.Torque = values[7]
	f.Fell = values[8] != 0 || f.Tilt > fallenTilt
	for leg := range f.Feet {
		p := millimetres(values[bodyValues+3*leg:])
		f.Feet[leg] = Foot{p, p.Z <= contactTolerance}
	}
	f.Margin = margin(f)
}

// millimetres returns the point whose coordinates, in metres, start a slice.
func millimetres(xyz []float64) robot.Point {
	return robot.Point{X: xyz[0] / millimetre, Y: xyz[1] / millimetre, Z: xyz[2] / millimetre}
}
