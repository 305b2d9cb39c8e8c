package motion

import "example.com/ashinami/robot"

// Measures sums up part of a track.
type Measures struct {
	// Forward and Sideways are the mean velocity in the body's own axes, in millimetres a second. Left is positive.
	Forward  float64 `json:"forward"`
	Sideways float64 `json:"sideways"`
	// Turn is in degrees a second. Left is positive.
	Turn float64 `json:"turn"`
	// Slip is a foot's mean path along the floor while it is grounded, as a share of the distance. The distance is
	// the mean path of the stance's points carried with the body, so a turn on the spot has one too.
	Slip float64 `json:"slip"`
	// Margin is the least of the frames', and Tilt and Torque are the most.
	Margin float64 `json:"margin"`
	Tilt   float64 `json:"tilt"`
	// HeightRange is from the body's lowest to its highest, in millimetres.
	HeightRange float64 `json:"height_range"`
	Torque      float64 `json:"torque"`
	Fell        bool    `json:"fell"`
}

// leastDistance, in millimetres, keeps the slip finite for a robot that goes nowhere.
const leastDistance = 1

// Measure sums up Frames[first:end], or as many of those as exist. A frame's movement is from the frame before it, so
// a range as long as the gait's cycle measures exactly one cycle. An empty range gives zeros.
func (t *Track) Measure(first, end int) Measures {
	first = max(first, 0)
	end = min(end, len(t.Frames))
	if first >= end {
		return Measures{}
	}
	m := extremes(t.Frames[first:end])
	frames := t.Frames[max(first-1, 0):end]
	if len(frames) == 1 {
		return m
	}
	var moved vector
	var distance float64
	for i := 1; i < len(frames); i++ {
		from, to := &frames[i-1], &frames[i]
		moved += (to.position() - from.position()) * rotation(-(from.Heading+to.Heading)/2)
		distance += t.distance(from, to)
	}
	seconds := float64(len(frames)-1) * robot.FrameTime
	m.Forward = real(moved) / seconds
	m.Sideways = imag(moved) / seconds
	m.Turn = (frames[len(frames)-1].Heading - frames[0].Heading) / seconds
	m.Slip = meanSlide(frames) / max(distance, leastDistance)
	return m
}

// extremes returns the measures that do not depend on movement between frames.
func extremes(frames []Frame) Measures {
	m := Measures{Margin: frames[0].Margin}
	lowest, highest := frames[0].Height, frames[0].Height
	for _, f := range frames {
		m.Margin = min(m.Margin, f.Margin)
		m.Tilt = max(m.Tilt, f.Tilt)
		m.Torque = max(m.Torque, f.Torque)
		m.Fell = m.Fell || f.Fell
		lowest = min(lowest, f.Height)
		highest = max(highest, f.Height)
	}
	m.HeightRange = highest - lowest
	return m
}

// meanSlide returns how far a foot slid, as a mean over all the feet.
func meanSlide(frames []Frame) (mean float64) {
	legs := len(frames[0].Feet)
	for leg := range legs {
		mean += slide(frames, leg) / float64(legs)
	}
	return mean
}

// slide returns the length of a foot's path while it is grounded. Pulses in whole microseconds make a planted foot
// jitter by a tenth of a millimetre or so, which would add up frame by frame, so the path is measured in longer chords.
func slide(frames []Frame, leg int) (path float64) {
	const leastChord = 0.5 // millimetres
	var start vector
	for i := range frames {
		foot := frames[i].Feet[leg]
		if !foot.Grounded {
			continue
		}
		if i == 0 || !frames[i-1].Feet[leg].Grounded {
			start = foot.position()
		}
		chord := length(foot.position() - start)
		leaves := i == len(frames)-1 || !frames[i+1].Feet[leg].Grounded
		if chord >= leastChord || leaves {
			path += chord
			start = foot.position()
		}
	}
	return path
}

// distance returns how far the body carried a point of the stance between two frames, as a mean over them all.
func (t *Track) distance(from, to *Frame) (mean float64) {
	shift := to.position() - from.position()
	if len(t.Stance) == 0 {
		return length(shift)
	}
	turn := rotation(to.Heading) - rotation(from.Heading)
	for _, p := range t.Stance {
		mean += length(shift+turn*complex(p.X, p.Y)) / float64(len(t.Stance))
	}
	return mean
}
