package walk

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/design"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/motion"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(name string) string { return string(must(os.ReadFile("../examples/" + name + ".yaml"))) }

func plan(text string) (*gait.Spec, *Plan, error) {
	spec := must(gait.Parse("spec.yaml", []byte(text)))
	r := must(robot.Parse("spec.yaml", []byte(text), spec.Outline()))
	p, err := NewPlan(r, spec.Gaits)
	return spec, p, err
}

func controller(t testing.TB, text string) *Controller {
	spec, p, err := plan(text)
	if err != nil {
		t.Fatal(err)
	}
	spec.Toppling, _ = p.Toppling()
	return must(New(must(design.Design(t.Context(), spec, design.Options{Effort: 0.05})).Network, p.Robot))
}

// randomHexapod returns a spec for a hobby body of other proportions than the examples'.
func randomHexapod(seed uint64, joints int) string {
	random := rand.New(rand.NewPCG(seed, uint64(joints)))
	between := func(least, most int) int { return least + random.IntN(most-least+1) }
	x, y, splay := between(80, 130), between(35, 65), 0
	if joints == 3 {
		splay = between(10, 45)
	}
	hips := fmt.Sprintf("R1: [%d, -%d, -%d], R2: [0, -%[2]d, -90], R3: [-%[1]d, -%[2]d, -%[4]d], L1: [%[1]d, %[2]d, %[3]d], L2: [0, %[2]d, 90], L3: [-%[1]d, %[2]d, %[4]d]",
		x, y, 90-splay, 90+splay)
	return fmt.Sprintf("{legs: 6, gaits: [stand, tripod, ripple, wave], robot: {body: {joints: %d, hips: {%s}, coxa: %d, femur: %d, tibia: %d, stride: %d, lift: %d}}}",
		joints, hips, between(20, 45), between(55, 80), between(25, 35)*joints, between(35, 50), between(15, 30))
}

func hexapods() map[string]string {
	all := map[string]string{"12": example("hexapod-12"), "18": example("hexapod-18"), "plain": "{legs: 6, gaits: [tripod, tetrapod, ripple, wave], robot: {servos: {}}}"}
	for seed := range uint64(3) {
		if !testing.Short() || seed == 0 {
			all[fmt.Sprint("random 12-", seed)] = randomHexapod(seed, 2)
			all[fmt.Sprint("random 18-", seed)] = randomHexapod(seed, 3)
		}
	}
	return all
}

func TestEveryGaitWalksInPhysics(t *testing.T) {
	tooltest.NeedMuJoCo(t)
	bodies := hexapods()
	bodies["quadruped"] = example("quadruped-12")
	bodies["octopod"] = `{legs: 8, gaits: {tetrapod: {steps: [+-+--+-+, -+-++-+-]}}, robot: {body: {joints: 3, coxa: 25, femur: 70, tibia: 90, height: 75, stride: 45, lift: 20,
		hips: {R1: [105, -45, -50], R2: [35, -60, -80], R3: [-35, -60, -100], R4: [-105, -45, -130], L1: [105, 45, 50], L2: [35, 60, 80], L3: [-35, 60, 100], L4: [-105, 45, 130]}},
		servos: {left_lift: {direction: reversed}, R2: {trim: 40}, knee: {us_per_degree: 7.4}}}}`
	for name, text := range bodies {
		t.Run(name, func(t *testing.T) {
			if name != "18" {
				tooltest.Long(t)
			}
			t.Parallel()
			c := controller(t, text)
			mostSlip, mostTilt := 0.08, 2.0
			if !c.Robot.Measured {
				mostSlip, mostTilt = 0.3, 4
			} else if c.Robot.Body.Joints == 2 {
				mostSlip = 0.15
			}
			kinematic := must(c.Survey(t.Context(), Kinematics))
			for i, g := range must(c.Survey(t.Context(), Physics)) {
				m := g.Walking
				t.Logf("%s: %.1f of %.1f mm/s, drift %.2f°/s, slip %.1f%%, tilt %.2f°", g.Gait, m.Forward, g.Stated, m.Turn, 100*m.Slip, m.Tilt)
				if g.Stated > 0 && (m.Forward < 0.95*g.Stated || m.Forward > 1.1*g.Stated) || math.Abs(m.Forward/kinematic[i].Walking.Forward-1) > 0.05 {
					t.Errorf("%s has the wrong speed; by kinematics it is %.1f", g.Gait, kinematic[i].Walking.Forward)
				}
				if math.Abs(m.Turn) > 1 || m.Slip > mostSlip || m.Tilt > mostTilt || m.Margin <= 0 || g.Turning.Fell {
					t.Errorf("%s gives %+v", g.Gait, g)
				}
			}
		})
	}
}

// stumbling presses a key about once a second for a minute and, as often, flips a neuron.
func stumbling(c *Controller, seed uint64, flips bool) [][]int {
	random := rand.New(rand.NewPCG(seed, 1))
	const keys = "wsadqezc +-012341234"
	return c.record(Frames(60), func(_ int, w *Walker) {
		if random.IntN(50) == 0 {
			c.Press(&w.Command, keys[random.IntN(len(keys))])
		}
		if state, flipped := w.State, random.IntN(len(w.State)); flips && random.IntN(50) == 0 {
			w.State = network.NewState(len(state), func(i int) bool { return state.On(i) != (i == flipped) })
		}
	})
}

func TestNoChangeMakesItStumble(t *testing.T) {
	tooltest.Long(t)
	tooltest.NeedMuJoCo(t)
	bodies := hexapods()
	bodies["quadruped"] = example("quadruped-12")
	for name, text := range bodies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := controller(t, text)
			walks := [][][]int{stumbling(c, 1, false), stumbling(c, 2, true), stumbling(c, 3, true)}
			for i, track := range must(c.tracks(t.Context(), Physics, walks...)) {
				m := track.Measure(0, len(walks[i]))
				t.Logf("tilt %.2f°, height within %.1f mm", m.Tilt, m.HeightRange)
				mostTilt := 3.0
				if name == "quadruped" { // after an abrupt change it can rock onto its lifted leg
					mostTilt = 8
				}
				if m.Tilt > mostTilt || m.HeightRange > 8 {
					t.Fail()
				}
			}
		})
	}
}

func TestEveryKeyDoesWhatItSays(t *testing.T) {
	c := controller(t, randomHexapod(9, 3))
	after := func(keys string) motion.Measures {
		return must(c.Drive(t.Context(), Kinematics, must(c.ParseKeys("0:1"+keys+" 3:1")), 9)).Stretches[1].Measures
	}
	sign := func(value float64) int8 { return int8(max(min(math.Round(value/5), 1), -1)) }
	for _, m := range c.Movements() {
		got := after(strings.ReplaceAll(string(m.Key), " ", "w_"))
		if sign(got.Forward) != sign(float64(m.Forward)) || sign(got.Sideways) != sign(float64(m.Sideways)) || sign(got.Turn) != sign(float64(m.Turn)) {
			t.Errorf("%s gives %+v", m.Name, got)
		}
	}
	for speed, keys := range []string{"w---", "w-", "w", "w+", "w+++"} {
		if got, want := after(keys).Forward, c.Speed(1)*Paces[speed]; math.Abs(got/want-1) > 0.02 {
			t.Errorf("%s gives %.1f mm/s, want %.1f", keys, got, want)
		}
	}
}

// However it was moving, a stop or a posture ends in the very pulses of power-on.
func TestItStopsWithEveryFootCentred(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, text := range []string{randomHexapod(8, 2), randomHexapod(8, 3), example("quadruped-12")} {
		c := controller(t, text)
		for range 20 {
			mode := 1 + random.IntN(len(c.Gaits)-1)
			stop := 1 + 4*random.Float64()
			keys := fmt.Sprintf("0:%d%c %v:%c", mode, "wsadqe"[random.IntN(6)], stop, "_0"[random.IntN(2)])
			frames := c.Play(must(c.ParseKeys(keys)), stop+float64(len(c.Gaits[mode].Steps)+5)*c.StepTimes[mode])
			if last := frames[len(frames)-1]; !slices.Equal(last, frames[0]) {
				t.Errorf("%s ends at %v", keys, last)
			}
		}
	}
}

// No command at the ports, however wild, takes a servo past its limits or its slew, or a foot off its path.
func TestAnyCommandIsSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, text := range []string{randomHexapod(7, 3), "{legs: 6, gaits: [tripod, ripple], robot: {servos: {min: 1350, slew: 2000, swing: {centre: 1420}}}}"} {
		c := controller(t, text)
		frames := c.record(5000, func(_ int, w *Walker) {
			if random.IntN(20) == 0 {
				w.Command = Command{Mode: uint8(random.IntN(5)), Forward: int8(random.Int()), Sideways: int8(random.Int()), Turn: int8(random.Int()), Speed: uint8(random.IntN(8))}
			}
		})
		for frame, widths := range frames[1:] {
			for i, s := range c.Robot.Servos {
				if change := widths[i] - frames[frame][i]; widths[i] < s.Min || widths[i] > s.Max || max(change, -change) > s.Slew/50 {
					t.Fatalf("%s goes from %d to %d", s.Name, frames[frame][i], widths[i])
				}
			}
		}
		if m := motion.Kinematics(c.Robot, frames).Measure(0, len(frames)); m.Margin <= 0 || m.HeightRange > 1 {
			t.Errorf("it gives %+v", m)
		}
	}
}

// Whatever a file says, it is refused or gives pulses within the servos' limits.
func TestOddRobotsNeverPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	pick := func(values ...any) any { return values[random.IntN(len(values))] }
	length := func() any { return pick(1, 20, 60, 60, 90, 5000) }
	net := must(network.Parse("n.bnet", []byte("LF, !LF & !RF & !LH\nRF, LF\nLH, RF\nRH, LH | LF")))
	accepted := 0
	for range 400 {
		var hips []string
		for _, name := range net.Neurons {
			side := pick(1, -1).(int)
			hips = append(hips, fmt.Sprintf("%s: [%v, %d, %d]", name, pick(0, 80, -80, 5000), side*pick(0, 40, 900).(int), side*pick(0, 5, 45, 90, 180).(int)))
		}
		body := fmt.Sprintf("body: {joints: %v, coxa: %v, femur: %v, tibia: %v, stride: %v, lift: %v, hips: {%s}},",
			pick(2, 3), pick(0, 30), length(), length(), pick(1, 10, 40), pick(1, 15), strings.Join(hips, ", "))
		text := fmt.Sprintf("robot: {%v %v servos: {%v slew: %v, us_per_degree: %v}}", pick(body, body, ""), pick("", "", "step_time: 0.08,", "step_time: 10,"),
			pick("", "min: 400, max: 2600,", "min: 1500, max: 1500,"), pick(100, 5000, 1_000_000), pick(1, 11.1, 50))
		c, err := New(net, must(robot.Parse("r.yaml", []byte(text), net)))
		if err != nil {
			continue
		}
		accepted++
		for _, widths := range c.Play([]Keystrokes{{0, "++w"}, {0.5, "a"}}, 1) {
			for i, s := range c.Robot.Servos {
				if widths[i] < s.Min || widths[i] > s.Max {
					t.Fatalf("%s gives %v", text, widths)
				}
			}
		}
	}
	if accepted < 50 {
		t.Errorf("only %d were accepted", accepted)
	}
}

// Each refusal names a value, which must work, while a little more must not.
func TestARefusalGivesTheValueThatWorks(t *testing.T) {
	for _, c := range []struct {
		body, key, value, want string
		beyond                 float64
	}{
		{"hexapod-18", "stride", "200", "cannot reach|would pass its limits", 1},
		{"hexapod-12", "stride", "300", "cannot reach|would pass its limits", 1},
		{"hexapod-12", "lift", "150", "too high", 1},
		{"hexapod-18", "step_time", "0.1", "its slew is 5000", -0.01},
	} {
		with := func(value any) error {
			_, _, err := plan(regexp.MustCompile(c.key+`: [\d.]+`).ReplaceAllString(example(c.body), fmt.Sprint(c.key, ": ", value)))
			return err
		}
		refusal := fmt.Sprint(with(c.value))
		var named float64
		if match := regexp.MustCompile(`(?:` + c.want + `).*(?:at most|step_time to) ([\d.]+)`).FindStringSubmatch(refusal); match != nil {
			fmt.Sscan(match[1], &named)
		}
		if named == 0 || with(named) != nil || with(named+c.beyond) == nil {
			t.Errorf("%s %s gives %q; then %v gives %v", c.key, c.value, refusal, named, with(named))
		}
	}
}

func TestAHazardChangesOnlyARobotThatWalks(t *testing.T) {
	c := controller(t, "{legs: 6, gaits: [stand, tripod, ripple], robot: {servos: {}, caution: {gait: ripple, cue_time: 4}}}")
	walked := func(command Command, hazard int) [][]int {
		return c.record(200, func(frame int, w *Walker) {
			w.Command = command
			w.Cautious = frame == hazard
		})
	}
	for hazard := 50; hazard < 75; hazard++ { // at every phase of a step
		for command, changes := range map[Command]bool{{Mode: 1}: false, {Mode: 0, Forward: Full}: false, {Mode: 1, Forward: Full}: true} {
			if same := slices.EqualFunc(walked(command, hazard), walked(command, -1), slices.Equal); same == changes {
				t.Errorf("under %+v, a hazard in frame %d changes the pulses: %t", command, hazard, !same)
			}
		}
	}
}

// The sets that a design forbids are checked against the hull of the feet that remain.
func TestEveryAllowedPostureIsSupported(t *testing.T) {
	for seed := range uint64(10) {
		_, p, _ := plan(randomHexapod(seed, 3))
		sets, margin := p.Toppling()
		for lifted := range 1 << 6 {
			widths := slices.Repeat([]int{1500}, 18)
			for leg := range 6 {
				widths[3*leg] += 300 * (lifted >> leg & 1)
			}
			forbidden := slices.ContainsFunc(sets, func(set []int) bool {
				return !slices.ContainsFunc(set, func(leg int) bool { return lifted>>leg&1 == 0 })
			})
			if got := motion.Kinematics(p.Robot, [][]int{widths}).Frames[0].Margin; lifted != 1<<6-1 && forbidden != (got <= margin) {
				t.Errorf("lifting %06b leaves %.1f mm of %.1f, and is forbidden: %t", lifted, got, margin, forbidden)
			}
		}
	}
}

func BenchmarkSurvey(b *testing.B) {
	c := controller(b, example("hexapod-18"))
	for b.Loop() {
		must(c.Survey(b.Context(), Kinematics))
	}
}
