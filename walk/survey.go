package walk

import (
	"context"
	"errors"
	"math"

	"example.com/ashinami/motion"
)

// Method is how a robot's motion is found from its pulses.
type Method int

// The methods.
const (
	Kinematics Method = iota // in Go alone, with grounded feet that hold as best they can
	Physics                  // by MuJoCo, as an outside tool
)

// tracks returns each walk by the method, and by kinematics. A margin is taken from the second: in physics a foot can
// unload for a moment, which says nothing of whether it could bear the body.
func (c *Controller) tracks(ctx context.Context, method Method, walks ...[][]int) ([]*motion.Track, error) {
	if !c.Robot.Placed {
		return nil, errors.New("it is not known where the legs are; give the robot a body, or name its legs by side and row, as R1 and L1")
	}
	var tracks []*motion.Track
	for _, widths := range walks {
		tracks = append(tracks, motion.Kinematics(c.Robot, widths))
	}
	if method == Kinematics {
		return tracks, nil
	}
	simulated, err := motion.Physics(ctx, c.Robot, walks...)
	if err != nil {
		return nil, err
	}
	for i, track := range simulated {
		for frame := range track.Frames {
			track.Frames[frame].Margin = tracks[i].Frames[frame].Margin
		}
	}
	return simulated, nil
}

// Performance is how a gait walks once it is steady.
type Performance struct {
	Gait     string  `json:"gait"`
	StepTime float64 `json:"step_time"`
	// Stated is the speed that the stride and the pace give, or 0 if the body was not measured.
	Stated float64 `json:"stated_speed,omitempty"`
	// These are at full command: straight ahead, and to the left on the spot.
	Walking motion.Measures `json:"walking"`
	Turning motion.Measures `json:"turning"`
}

// Survey measures each gait that walks, over whole cycles that last at least two seconds.
func (c *Controller) Survey(ctx context.Context, method Method) ([]Performance, error) {
	var all []Performance
	var walks [][][]int
	var starts []int
	for mode, g := range c.Gaits {
		if !c.Walks(mode) {
			continue
		}
		p := Performance{Gait: g.Name, StepTime: c.StepTimes[mode]}
		if c.Robot.Measured {
			p.Stated = c.Speed(mode)
		}
		all = append(all, p)
		// The network may take some steps to reach the gait, and each foot then needs a swing to fall into its stride.
		cycle := float64(len(g.Steps)) * p.StepTime
		settled := 2*cycle + 4*p.StepTime
		end := settled + math.Ceil(2/cycle)*cycle
		for _, command := range []Command{{Forward: Full}, {Turn: Full}} {
			command.Mode, command.Speed = uint8(mode), UsualSpeed
			walks = append(walks, c.record(Frames(end), func(_ int, w *Walker) { w.Command = command }))
		}
		starts = append(starts, Frames(settled))
	}
	if all == nil {
		return nil, errors.New("no mode both lifts a leg and puts it down, so the robot does not walk; add a gait")
	}
	tracks, err := c.tracks(ctx, method, walks...)
	if err != nil {
		return nil, err
	}
	for i, start := range starts {
		all[i].Walking = tracks[2*i].Measure(start, len(walks[2*i]))
		all[i].Turning = tracks[2*i+1].Measure(start, len(walks[2*i+1]))
	}
	return all, nil
}

// Trip is what a robot did under some keys.
type Trip struct {
	Stretches []Stretch `json:"stretches"`
	// X and Y, in millimetres, and Heading, in degrees to the left, are where it ends.
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Heading float64 `json:"heading"`

	Widths [][]int       `json:"-"`
	Track  *motion.Track `json:"-"`
}

// Stretch is the part of a trip from some keys to the next.
type Stretch struct {
	Time float64 `json:"time"`
	Keys string  `json:"keys"`
	motion.Measures
}

// Drive follows a robot from a reset for a time, which must be after its last keys.
func (c *Controller) Drive(ctx context.Context, method Method, keys []Keystrokes, seconds float64) (*Trip, error) {
	widths := c.Play(keys, seconds)
	tracks, err := c.tracks(ctx, method, widths)
	if err != nil {
		return nil, err
	}
	t := &Trip{Widths: widths, Track: tracks[0]}
	for i, k := range keys {
		end := len(widths)
		if i+1 < len(keys) {
			end = Frames(keys[i+1].Time) + 1
		}
		t.Stretches = append(t.Stretches, Stretch{k.Time, k.Keys, t.Track.Measure(Frames(k.Time)+1, end)})
	}
	if len(widths) > 0 {
		last := t.Track.Frames[len(widths)-1]
		t.X, t.Y, t.Heading = last.X, last.Y, last.Heading
	}
	return t, nil
}

// FirstGait returns the first mode that walks, or 0 if none does.
func (p *Plan) FirstGait() int {
	for mode := range p.Gaits {
		if p.Walks(mode) {
			return mode
		}
	}
	return 0
}
