package study

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/tidy"
)

// Limits on a grid.
const (
	MaxValues = 10_000 // of one parameter
	MaxPoints = 1_000_000_000
)

// Space is an experiment, and every combination of some values for its parameters.
type Space struct {
	Experiment *conditioning.Experiment
	Axes       []Axis // the last one changes fastest

	path string // of the experiment
}

func (s *Space) experimentPath() string { return s.path }

// Axis is the values of a parameter, as text.
type Axis struct {
	// Name is such as alpha, alpha.A, durations or durations.A.
	Name   string
	Values []string
}

var spaceKeys = []string{"experiment", "model", "subjects", "seed", "parameters"}

// parseSpace reads an experiment under some options, and on the model that the study names, if it does.
func parseSpace(fields document.Fields, options conditioning.Options, mostPoints uint64) (s Space, points uint64) {
	if given := fields.Optional("model"); given.Present() {
		options.Model = conditioning.Models()[given.Choice("model", conditioning.ModelNames())]
	}
	file := fields.Required("experiment")
	parameters := fields.Required("parameters")
	path := filepath.FromSlash(strings.ReplaceAll(file.Name(), `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file.Position().File), path)
	}
	if file.Err() != nil {
		return s, 0
	}
	e, err := conditioning.Load(path, options)
	file.Adopt(err)
	if err != nil {
		return s, 0
	}
	if subjects := fields.Optional("subjects"); subjects.Present() {
		e.Subjects = subjects.Int(1, conditioning.MaxSubjects)
	}
	if seed := fields.Optional("seed"); seed.Present() {
		e.Seed = seed.Seed()
	}
	s.Experiment = e
	s.path = path
	points = 1
	for _, entry := range parameters.Entries() {
		axis := parseAxis(e, entry)
		if slices.ContainsFunc(s.Axes, func(other Axis) bool { return other.Name == axis.Name }) {
			entry.Key.Failf("%s is given twice; remove one of them", axis.Name)
		}
		s.Axes = append(s.Axes, axis)
		points *= uint64(len(axis.Values))
		if points > mostPoints {
			entry.Key.Failf("with %s the study has over %d points; give fewer values", axis.Name, mostPoints)
		}
	}
	parameters.Count(len(s.Axes), math.MaxInt)
	if file.Err() == nil {
		for e := range s.variations("durations") {
			file.Adopt(e.CheckDesign())
		}
	}
	return s, points
}

// variations yields the experiment at the first point, and at each that differs from it on one of the axes whose names
// start so. Each stimulus takes its duration from one axis at most, so these have every way for durations to differ.
func (s *Space) variations(prefix string) iter.Seq[*conditioning.Experiment] {
	return func(yield func(*conditioning.Experiment) bool) {
		points, stride := []uint64{0}, uint64(1)
		for _, axis := range slices.Backward(s.Axes) {
			for place := 1; place < len(axis.Values) && strings.HasPrefix(axis.Name, prefix); place++ {
				points = append(points, uint64(place)*stride)
			}
			stride *= uint64(len(axis.Values))
		}
		for _, point := range points {
			if e, err := s.at(point); err == nil && !yield(e) {
				return
			}
		}
	}
}

// Runaway is the experiment's, at any point.
func (s *Space) Runaway() error {
	for e := range s.variations("") {
		if err := e.Runaway(); err != nil {
			return err
		}
	}
	return nil
}

func parseAxis(e *conditioning.Experiment, entry document.Entry) Axis {
	axis := Axis{Name: entry.Name}
	if name, stimulus, _ := strings.Cut(entry.Name, "."); strings.EqualFold(name, "durations") && e.Model.Timed {
		axis.Name = strings.TrimSuffix("durations."+stimulus, ".")
	} else {
		variable, err := e.Variable(entry.Name)
		entry.Key.Check(err)
		if err == nil {
			axis.Name = variable.String()
		}
	}
	if entry.Value.IsMap() {
		axis.Values = parseRange(entry.Value)
	} else if entry.Value.Present() {
		for _, item := range entry.Value.OneOrMore("a value") {
			text := item.Text()
			if number, err := document.Number(text); err == nil {
				text = strconv.FormatFloat(number, 'g', -1, 64)
			}
			axis.Values = append(axis.Values, text)
		}
	}
	entry.Value.Count(len(axis.Values), MaxValues)
	for i := 0; i < len(axis.Values) && entry.Key.Err() == nil; i++ {
		entry.Value.Check(axis.set(new(*e), i))
	}
	return axis
}

func parseRange(node document.Node) (values []string) {
	fields := node.Fields("from", "to", "steps", "scale")
	from := fields.Required("from").Float(-1e9, 1e9)
	to := fields.Required("to").Float(-1e9, 1e9)
	steps := fields.Required("steps").Int(2, MaxValues)
	scale := fields.Optional("scale")
	logarithmic := scale.Present() && scale.Choice("scale", []string{"linear", "log"}) == 1
	if logarithmic && min(from, to) <= 0 {
		scale.Failf("a log scale needs ends above 0; raise them")
	}
	for i := range steps {
		share := float64(i) / float64(steps-1)
		value := from*(1-share) + to*share
		if logarithmic {
			value = from * math.Pow(to/from, share)
		}
		values = append(values, strconv.FormatFloat(value, 'g', 12, 64))
	}
	return values
}

func (a Axis) set(e *conditioning.Experiment, place int) error {
	name, stimulus, named := strings.Cut(a.Name, ".")
	text := a.Values[place]
	if named {
		text = stimulus + "=" + text
	}
	if name == "durations" {
		return e.SetDurations(text)
	}
	return e.Set(name, text)
}

// Places returns, for each axis, which of its values a point has.
func (s *Space) Places(point uint64) []int {
	places := make([]int, len(s.Axes))
	for i, axis := range slices.Backward(s.Axes) {
		places[i] = int(point % uint64(len(axis.Values)))
		point /= uint64(len(axis.Values))
	}
	return places
}

// Values returns a point's value on each axis.
func (s *Space) Values(point uint64) (values []string) {
	for i, place := range s.Places(point) {
		values = append(values, s.Axes[i].Values[place])
	}
	return values
}

// Names returns the name of each axis.
func (s *Space) Names() (names []string) {
	for _, axis := range s.Axes {
		names = append(names, axis.Name)
	}
	return names
}

// at returns the experiment at a point. A value for one stimulus overrides a value for all.
func (s *Space) at(point uint64) (*conditioning.Experiment, error) {
	e, places := new(*s.Experiment), s.Places(point)
	for _, byStimulus := range []bool{false, true} {
		for i, axis := range s.Axes {
			if strings.Contains(axis.Name, ".") != byStimulus {
				continue
			}
			if err := axis.set(e, places[i]); err != nil {
				return nil, err
			}
		}
	}
	return e, nil
}

// cells starts a row with a point's number and values.
func (s *Space) cells(point uint64) tidy.Row {
	row := tidy.Row{}.Int(int(point) + 1)
	for _, value := range s.Values(point) {
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			row = row.Float(number)
		} else {
			row = row.Cells(tidy.Text(value))
		}
	}
	return row
}

func (s *Space) write(text *bytes.Buffer, files map[string][]byte) {
	files[experimentFile] = s.Experiment.File()
	fmt.Fprintf(text, "  experiment: %s\n  model: %s\n  parameters:\n", experimentFile, s.Experiment.Model)
	for _, axis := range s.Axes {
		fmt.Fprintf(text, "    %q: %s\n", axis.Name, flow(axis.Values))
	}
}
