package report

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/motion"
	"example.com/ashinami/robot"
	"example.com/ashinami/walk"
)

const (
	twoJoints = `
name: two
legs: 6
gaits: [tripod, ripple, stand]
robot:
  servos: {min: 1300, max: 1700}
`
	threeJoints = `
name: three
legs: [R1, R2, R3, L1, L2, L3]
gaits: [stand, tripod, ripple]
robot:
  step_time: 0.4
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
	swaying = `
name: quadruped
legs: [LF, RF, LH, RH]
gaits: [stand, walk]
robot:
  step_time: 0.8
  body:
    joints: 3
    hips: {LF: [60, 45, 45], RF: [60, -45, -45], LH: [-60, 45, 135], RH: [-60, -45, -135]}
    coxa: 30
    femur: 60
    tibia: 80
    stride: 40
    lift: 25
`
)

// walking returns the report on a spec, with its walk.
func walking(t testing.TB, text string) (*Report, *walk.Controller) {
	spec := must(gait.Parse("s.yaml", []byte(text)))
	result := must(design.Design(t.Context(), spec, design.Options{}))
	c := must(walk.New(result.Network, must(robot.Parse("s.yaml", []byte(text), spec.Outline()))))
	r := Design(spec, result)
	r.AddWalk(c)
	return r, c
}

// stopClock leaves the robot as it starts, and to be moved only by frames.
func (b *browser) stopClock() {
	evaluate[bool](b, `window.requestAnimationFrame = () => 0; walkPanel.restart(); true`)
}

// frames runs the page's robot, and returns the widths after each frame.
func (b *browser) frames(count int) [][]int {
	const script = `Array.from({length: %d}, () => { walkPanel.frame(); return [...walkPanel.walker.widths]; })`
	return evaluate[[][]int](b, script, count)
}

func TestPageRunsTheController(t *testing.T) {
	for name, text := range map[string]string{"two joints": twoJoints, "three joints": threeJoints, "sway": swaying} {
		t.Run(name, func(t *testing.T) {
			r, c := walking(t, text)
			if c.Sways() != (text == swaying) {
				t.Fatal("only the quadruped should sway")
			}
			b := open(t, r)
			b.stopClock()
			w := c.NewWalker()
			mode, _ := firstGait(c.Plan)
			w.Mode = uint8(mode)
			c.Press(&w.Command, 'w')
			widths := [][]int{slices.Clone(w.Widths)}
			// ! flips a neuron. The rest are typed, or every other one clicked if it has a button.
			for i, key := range []byte("xq++++a!2Ez9 s0-c1!---d-w w") {
				button := fmt.Sprintf("#walk [data-key=%q]", string(key))
				switch {
				case key == '!':
					b.do(chromedp.Click("#walk-neurons button:nth-of-type(2)"))
					w.State = w.State.Flip(1)
				case i%2 == 1 && b.count(button) > 0:
					b.do(chromedp.Click(button))
				default: // a space must not also press the button
					b.do(chromedp.SendKeys("#walk [data-key=d]", string(key)))
				}
				c.Press(&w.Command, key)
				for frame, got := range b.frames(110 + i) {
					w.Frame()
					widths = append(widths, slices.Clone(w.Widths))
					if !slices.Equal(got, w.Widths) {
						t.Fatalf("in frame %d after key %d, %q, the page has\n%v, want\n%v", frame, i, key, got, w.Widths)
					}
				}
			}
			want := motion.Kinematics(c.Robot, widths).Frames[len(widths)-1]
			got := evaluate[motion.Frame](b, `({...walkPanel.pose.position, Heading: walkPanel.pose.heading / degree})`)
			distance := math.Hypot(want.X, want.Y)
			apart := math.Hypot(got.X-want.X, got.Y-want.Y)
			if distance < c.Robot.Body.Stride || apart > distance/100 || math.Abs(got.Heading-want.Heading) > 1 {
				t.Errorf("the page ends at %.1f, %.1f facing %.1f, want %.1f, %.1f facing %.1f",
					got.X, got.Y, got.Heading, want.X, want.Y, want.Heading)
			}
		})
	}
}

// await waits for a script to be true.
func (b *browser) await(condition string) {
	b.t.Helper()
	for !evaluate[bool](b, "%s", condition) {
		time.Sleep(50 * time.Millisecond)
	}
}

func TestRobotWalksUnlessMotionIsReduced(t *testing.T) {
	const walked = `walkPanel.pose.position.X > 50`
	r, _ := walking(t, threeJoints)
	open(t, r).await(walked)

	b := open(t, r, stillness)
	time.Sleep(200 * time.Millisecond)
	if frames := evaluate[int](b, `walkPanel.frames`); frames > 0 {
		t.Errorf("the robot ran for %d frames unasked", frames)
	}
	b.do(chromedp.Click("#walk [data-key=w]"))
	b.await(walked)
}

func TestFlipIsHeldAndMarked(t *testing.T) {
	r, _ := walking(t, threeJoints)
	b := open(t, r)
	b.stopClock()
	b.do(chromedp.Click("#walk-neurons button"))
	const marksAfter = `for (let i = 0; i < %d; i++) walkPanel.animate(100, 0); document.querySelectorAll(".flipped").length`
	if got := evaluate[int](b, marksAfter, 10); got != 2 {
		t.Errorf("after a second there are %d marks, want one on the button and one on the leg", got)
	}
	if got := evaluate[int](b, marksAfter, 10); got != 0 {
		t.Errorf("after two seconds there are still %d marks", got)
	}

	b.do(chromedp.Click(`#walk [data-key="0"]`))
	b.frames(200)
	b.do(chromedp.Click("#walk-neurons button"))
	evaluate[int](b, marksAfter, 30)
	if lit := b.texts("#walk-neurons [aria-pressed=true]"); lit != "" {
		t.Errorf("a standing robot still shows %s on, after it has recovered", lit)
	}
}

func TestWalkKeepsNamesAsText(t *testing.T) {
	quoted := "'" + markup + "'"
	gaits := "{" + quoted + `: {steps: ["-+-+-+", "+-+-+-"]}}`
	names := strings.NewReplacer("L3", "'<b>&'", "[stand, tripod, ripple]", gaits, "three", quoted)
	r, _ := walking(t, names.Replace(threeJoints))
	b := open(t, r, stillness)
	b.do(chromedp.Click("#walk-neurons button:nth-of-type(6)"))
	b.checkNamesAreText(r)
	for selector, want := range map[string]string{
		"#floor text": "<b>&", "#walk-status": "<b>&", "#walk-modes button": markup, "#walk ~ .figures title": markup,
	} {
		if got := b.texts(selector); !strings.Contains(got, want) {
			t.Errorf("%s has %q, want it to hold %q", selector, got, want)
		}
	}
}

func TestWalkIsTheSecondSection(t *testing.T) {
	const unplaced = "name: u\nlegs: [a, b]\ngaits: {hop: {steps: ['+-', '-+']}}\nrobot: {servos: {min: 1300}}"
	for _, test := range []struct {
		spec           string
		typical, drawn bool
	}{
		{twoJoints, true, true},
		{threeJoints, false, true},
		{unplaced, false, false},
	} {
		r, _ := walking(t, test.spec)
		s := r.Sections[1]
		files := must(r.Files("svg"))
		typical := strings.Contains(strings.Join(s.Points, " "), "typical")
		saved := files["figure01_track.svg"] != nil
		if s.Title != "Walking" || typical != test.typical || (s.walk != nil) != test.drawn || saved != test.drawn {
			t.Errorf("%s has the section %q with %q; its track is saved: %t", r.Title, s.Title, s.Points, saved)
		}
		if bytes.Contains(files["figure01_track.svg"], []byte("NaN")) {
			t.Errorf("the track of %s holds NaN", r.Title)
		}
		r.Sections = slices.Delete(r.Sections, 1, 2)
		if added := len(files[pageFile]) - len(must(r.HTML())); added > 100_000 {
			t.Errorf("the walk adds %d bytes to %s", added, r.Title)
		}
	}
}

func TestLargeNetworkHasOnlyATrack(t *testing.T) {
	_, c := walking(t, threeJoints)
	c.Network.Modes = slices.Repeat(c.Network.Modes, mostTerms)
	r := &Report{}
	r.AddWalk(c)
	if s := r.Sections[0]; s.walk != nil || len(s.figures) != 1 {
		t.Errorf("got %d figures, and a panel: %t", len(s.figures), s.walk != nil)
	}
}

func BenchmarkAddWalk(b *testing.B) {
	_, c := walking(b, threeJoints)
	for b.Loop() {
		r := &Report{}
		r.AddWalk(c)
		b.ReportMetric(float64(len(must(r.HTML())))/1000, "kB")
	}
}
