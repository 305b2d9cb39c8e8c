package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/ashinami/motion"
	"example.com/ashinami/report/internal/figure"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

// stage is a part of a tour, in which one movement holds.
type stage struct {
	name       string
	key        byte
	first, end int // frames
}

// tour returns a few of the movements that the robot can make in a mode, each for some strides.
func tour(p *walk.Plan, mode int) (stages []stage) {
	// A slow robot, or one with many legs, takes fewer strides, which bounds the time to draw it.
	const mostLegFrames, strides = 12_000, 32
	stride := p.Robot.Body.Stride / math.Abs(p.Speed(mode)) / robot.FrameTime // in frames
	stride = min(stride, float64(mostLegFrames/len(p.Robot.Legs))/strides)
	movements := p.Movements()
	frame := 0
	for _, part := range []struct {
		key     byte
		strides float64
	}{{'w', 10}, {'q', 14}, {'c', 8}} {
		i := slices.IndexFunc(movements, func(m walk.Movement) bool { return m.Key == part.key })
		if i < 0 { // it cannot go sideways
			i = slices.IndexFunc(movements, func(m walk.Movement) bool { return m.Key == 'e' })
		}
		end := frame + int(math.Ceil(part.strides*stride))
		stages = append(stages, stage{movements[i].Name, movements[i].Key, frame, end})
		frame = end
	}
	return stages
}

// trackFigure draws where a tour takes the robot in its first gait. It returns nil if no mode walks.
func trackFigure(c *walk.Controller) *figure.Figure {
	mode, found := firstGait(c.Plan)
	if !found {
		return nil
	}
	stages := tour(c.Plan, mode)
	keys := []walk.Keystrokes{{Keys: strconv.Itoa(mode)}}
	for _, s := range stages {
		keys = append(keys, walk.Keystrokes{Time: float64(s.first) * robot.FrameTime, Keys: string(s.key)})
	}
	seconds := float64(stages[len(stages)-1].end+1) * robot.FrameTime
	frames := motion.Kinematics(c.Robot, c.Play(keys, seconds)).Frames

	title := fmt.Sprintf("Track. The robot from above, over %.0f s in mode %s. It is drawn where each key is pressed, and at the end.",
		seconds, c.Gaits[mode].Name)
	f := figure.New(title, 0, "part", "time (s)", "x (mm)", "y (mm)")
	a := floorAxes(f, frames)
	drawFootprints(a, c, frames)
	var legend []figure.Key
	for _, s := range stages {
		drawRobot(a, c, frames[s.first])
	}
	drawRobot(a, c, frames[len(frames)-1])
	for i, s := range stages {
		colour := trackColours[i%len(trackColours)]
		drawPath(a, colour, frames, s)
		legend = append(legend, figure.Key{Name: fmt.Sprintf("%c: %s", s.key, s.name), Colour: colour})
	}
	f.Legend(append(legend, figure.Key{Name: "footprint", Colour: footprintColour, Dots: true})...)
	return f
}

// trackColours leaves out blue, which means a lifted leg.
var trackColours = figure.Palette[1:4]

var footprintColour = figure.Grey.Mix(figure.White, 0.3)

// floorAxes frames every place that a foot reaches.
func floorAxes(f *figure.Figure, frames []motion.Frame) *figure.Axes {
	x := figure.Axis{Label: "ahead of the start (mm)"}
	y := figure.Axis{Label: "left of the start (mm)"}
	for _, frame := range frames {
		for _, foot := range frame.Feet {
			x.Cover(foot.X)
			y.Cover(foot.Y)
		}
	}
	margin := max(x.High-x.Low, y.High-y.Low) / 25
	x.Cover(x.Low-margin, x.High+margin)
	y.Cover(y.Low-margin, y.High+margin)
	return f.EqualAxes(x, y)
}

// drawFootprints marks where each foot lands.
func drawFootprints(a *figure.Axes, c *walk.Controller, frames []motion.Frame) {
	const mostFootprints = 300
	count := 0
	for i, frame := range frames {
		for leg, foot := range frame.Feet {
			lands := foot.Grounded && (i == 0 || !frames[i-1].Feet[leg].Grounded)
			if lands && count < mostFootprints {
				a.Dot(footprintColour, a.At(foot.X, foot.Y), 2)
				a.Record("foot "+c.Robot.Legs[leg].Name, float64(i)*robot.FrameTime, foot.X, foot.Y)
				count++
			}
		}
	}
}

// drawPath draws the body's path through a stage.
func drawPath(a *figure.Axes, colour figure.Colour, frames []motion.Frame, s stage) {
	const mostChords = 200
	chords := min(s.end-s.first, mostChords)
	var path []figure.Point
	for chord := range chords + 1 {
		i := s.first + (s.end-s.first)*chord/chords
		path = append(path, a.At(frames[i].X, frames[i].Y))
		a.Record("body", float64(i)*robot.FrameTime, frames[i].X, frames[i].Y)
	}
	a.Line(colour, 2.5, path...)
}

// drawRobot draws the legs, and a body whose point is its front.
func drawRobot(a *figure.Axes, c *walk.Controller, frame motion.Frame) {
	sin, cos := math.Sincos(frame.Heading * math.Pi / 180)
	onBody := func(x, y float64) figure.Point { return a.At(frame.X+x*cos-y*sin, frame.Y+x*sin+y*cos) }
	var front, back, side float64
	for leg, l := range c.Robot.Legs {
		foot := a.At(frame.Feet[leg].X, frame.Feet[leg].Y)
		a.Line(figure.Ink, 1.2, onBody(l.Hip.X, l.Hip.Y), foot)
		front = max(front, l.Hip.X)
		back = min(back, l.Hip.X)
		side = max(side, math.Abs(l.Hip.Y))
	}
	outline := []figure.Point{
		onBody(front+side, 0), onBody(front, side), onBody(back, side), onBody(back, -side), onBody(front, -side),
	}
	a.Fill(figure.Pale, outline...)
	a.Line(figure.Ink, 1.2, append(outline, outline[0])...)
}
