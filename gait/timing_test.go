package gait

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestGaitsFromTimings(t *testing.T) {
	for text, want := range map[string]string{
		"legs: 6\ngaits: [tripod]":                                                "[-+-+-+ +-+-+-]",
		"legs: 6\ngaits: [tetrapod]":                                              "[+----+ --+-+- -+-+--]",
		"legs: 6\ngaits: {g: Ripple}":                                             "[-+---+ +----+ +---+- --+-+- --++-- -+-+--]",
		"legs: [LH, LM, LF, RH, RM, RF]\ngaits: [wave]":                           "[+----- -+---- --+--- ---+-- ----+- -----+]",
		"legs: [FL, FR, RL, RR]\ngaits: [walk]":                                   "[--+- +--- ---+ -+--]",
		"legs: 4\ngaits: {g: {library: walk, direction: backward}}":               "[--+- -+-- ---+ +---]",
		"legs: 2\njoints: [lift, swing]\ngaits: [metachronal]":                    "[-++- --++ +--+ ++--]",
		"legs: [a, b]\ngaits: {g: {phases: {a: 0, b: 1/3}, duty: 2/3}}":           "[+- -+ --]",
		"legs: [a, b]\ngaits: {g: {delays: [0, 0.5], duty: [1, 0.5], period: 4}}": "[-- -- -+ -+]",
		"outputs: [x, y]\ngaits: [stand]":                                         "[--]",
	} {
		spec, err := Parse("s.yaml", []byte(text))
		if err != nil || fmt.Sprint(spec.Gaits[0].Steps) != want || spec.Gaits[0].Rounding != "" {
			t.Errorf("%s\ngot %+v, %v\nwant %s", text, spec, err, want)
		}
	}
	spec, err := Parse("s.yaml", []byte("legs: 4\ngaits: [gallop]"))
	if err != nil || !strings.Contains(spec.Gaits[0].Rounding, "14 steps, by up to 0.014") {
		t.Errorf("got %+v, %v", spec, err)
	}
}

func TestTimingFaults(t *testing.T) {
	for text, want := range map[string]string{
		"legs: 4\ngaits: [tripod]":                                                              "s.yaml:2:9: tripod is a gait for 6 legs",
		"legs: 6\ngaits: [tripd]":                                                               `did you mean "tripod"`,
		"legs: [a, b, c, d]\ngaits: [walk]":                                                     `where leg "a" is`,
		"legs: [LF, L1, RF, RH]\ngaits: [walk]":                                                 "are the same leg",
		"legs: [a, b]\ngaits: {g: {delays: {a: 0}, duty: 0.5}}":                                 "leg b is missing",
		"legs: [a, b]\ngaits: {g: {delays: [0, 180], duty: 0.5}}":                               "use a number from -1 to 1",
		"legs: [a, b]\ngaits: {g: {delays: [0, 0.5]}}":                                          `has no "duty"`,
		"legs: 4\ngaits: {g: {library: walk, wavelength: 3}}":                                   "takes no wavelength",
		"legs: 2\ngaits: [stand]\nstability: {feet: [[0, 1], [0, -1]], centre_of_mass: [0, 0]}": "even with every foot down",
	} {
		if _, err := Parse("s.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

// On a grid, where feet are often in line, a centre is inside the hull exactly if no line through it has them all
// on one closed side.
func TestTopplingAgreesWithTheHull(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		feet := make([]Point, 3+r.IntN(4))
		for i := range feet {
			feet[i] = Point{float64(r.IntN(7) - 3), float64(r.IntN(7) - 3)}
		}
		sets := Toppling(feet, Point{}, 0)
		for lifted := range 1 << len(feet) {
			var down []Point
			for i, foot := range feet {
				if lifted>>i&1 == 0 && foot != (Point{}) {
					down = append(down, foot)
				}
			}
			stable := len(down) > 0
			for _, a := range down {
				onLeft := slices.ContainsFunc(down, func(b Point) bool { return a.X*b.Y > a.Y*b.X })
				onRight := slices.ContainsFunc(down, func(b Point) bool { return a.X*b.Y < a.Y*b.X })
				stable = stable && onLeft && onRight
			}
			isDown := func(foot int) bool { return lifted>>foot&1 == 0 }
			forbidden := slices.ContainsFunc(sets, func(set []int) bool { return !slices.ContainsFunc(set, isDown) })
			if stable == forbidden {
				t.Fatalf("feet %v, lifted %b: stable is %v, and the sets are %v", feet, lifted, stable, sets)
			}
		}
	}
	square := []Point{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	near := Toppling(square, Point{0.5, 0}, 0.4)
	far := Toppling(square, Point{0.5, 0}, 0.6)
	if len(near[0]) == 0 || len(far[0]) != 0 {
		t.Errorf("with an edge at 0.5, margins of 0.4 and 0.6 give %v and %v", near, far)
	}
}
