// Package robot says how a gait controller is wired to a machine: its pace, its servos, and the caution that it learns.
package robot

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/conditioning/rwddm"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/network"
)

// Robot is the robot section of a gait spec.
type Robot struct {
	StepTime float64 // seconds, at the usual speed
	Servos   []Servo // or none, for plain outputs
	Caution  *Caution
}

// Servo follows one output. Its widths are in microseconds.
type Servo struct {
	Name             string
	Output           int
	Min, Centre, Max int
	Reversed         bool // + is Min and not Max
	Slew             int  // the most that the width changes in a second
}

// Caution makes a walker that learns when a cue is followed by a hazard, and changes to a safer gait just before.
type Caution struct {
	Mode int
	// Experiment sets the learning circuit's parameters and scales. It gives verify trials to run, too.
	Experiment *conditioning.Experiment
	// Threshold is the response at which the gait changes.
	Threshold float64
}

// Default is a robot with plain outputs.
func Default() *Robot { return &Robot{StepTime: 0.25} }

// Load reads a file that is given for its robot section, and so must have one.
func Load(path string, net *network.Network) (*Robot, error) {
	return document.Load(path, func(path string, data []byte) (*Robot, error) {
		root := document.Parse(path, data)
		if !root.Find("robot").Present() {
			root.Failf("the file has no robot section; put its settings under the key robot")
			return nil, root.Err()
		}
		return Decode(root, net)
	})
}

// Parse reads the robot section of a gait spec's contents, for the network that is designed from it. Without that
// section it gives the default. A fault in them is a *diag.Error.
func Parse(path string, data []byte, net *network.Network) (*Robot, error) {
	return Decode(document.Parse(path, data), net)
}

// Decode is Parse for a document that another package of ashinami has parsed already.
func Decode(root document.Node, net *network.Network) (*Robot, error) {
	fields := root.Find("robot").Fields("step_time", "servos", "caution")
	r := Default()
	if stepTime := fields.Optional("step_time"); stepTime.Present() {
		r.StepTime = stepTime.Float(0.004, 60)
	}
	if servos := fields.Optional("servos"); servos.Present() {
		r.Servos = parseServos(servos, net.Outputs())
	}
	if caution := fields.Optional("caution"); caution.Present() {
		r.Caution = parseCaution(caution, net)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

var servoKeys = []string{"min", "centre", "center", "max", "direction", "slew"}

// parseServos gives a joint's output one servo. An output that is a whole leg lifts it and swings it at once.
func parseServos(node document.Node, outputs []string) (servos []Servo) {
	var names []string
	for output, name := range outputs {
		joints := []string{name + "_lift", name + "_swing"}
		if strings.HasSuffix(name, "_lift") || strings.HasSuffix(name, "_swing") {
			joints = []string{name}
		}
		for _, joint := range joints {
			names = append(names, joint)
			servos = append(servos, Servo{Name: joint, Output: output, Min: 1200, Max: 1800, Slew: 5000})
		}
	}
	fields := node.Fields(slices.Concat(servoKeys, []string{"lift", "swing"}, names)...)
	for i := range servos {
		s, place := &servos[i], node
		s.read(fields)
		for _, key := range []string{s.Name[strings.LastIndex(s.Name, "_")+1:], s.Name} {
			if own := fields.Optional(key); own.Present() {
				place = own
				s.read(own.Fields(servoKeys...))
			}
		}
		if s.Centre == 0 {
			s.Centre = (s.Min + s.Max) / 2
		}
		if s.Min > s.Centre || s.Centre > s.Max {
			place.Failf("servo %s has min %d, centre %d and max %d; put them in rising order, and use direction: reversed to swap the ends", s.Name, s.Min, s.Centre, s.Max)
		}
	}
	return servos
}

func (s *Servo) read(fields document.Fields) {
	if fields.Optional("centre").Present() {
		fields.Refuse("a servo that has a centre", "center")
	}
	widths := []*int{&s.Min, &s.Centre, &s.Centre, &s.Max}
	for i, width := range widths {
		if node := fields.Optional(servoKeys[i]); node.Present() {
			*width = node.Int(400, 2600)
		}
	}
	if node := fields.Optional("direction"); node.Present() {
		s.Reversed = node.Choice("direction", []string{"normal", "reversed"}) == 1
	}
	if node := fields.Optional("slew"); node.Present() {
		s.Slew = node.Int(100, 1_000_000)
	}
}

func parseCaution(node document.Node, net *network.Network) *Caution {
	fields := node.Fields("gait", "cue_time", "threshold", "parameters")
	c := &Caution{Mode: fields.Required("gait").Choice("gait", net.ModeNames()), Threshold: 0.5}
	seconds := fields.Required("cue_time").Float(0.2, 120)
	if threshold := fields.Optional("threshold"); threshold.Present() {
		c.Threshold = threshold.Float(0.01, 0.99)
	}
	// The circuit is scaled for half to twice the cue's usual time.
	text := fmt.Sprintf(`{parameters: {noise: 0, initial_slope: %v}, durations: %v,
		groups: {main: {training: 30(cue)(US), extinction: 15(cue), range: "(cue)(US)@%v/(cue)(US)@%v"}}}`, 0.005/seconds, seconds, seconds/2, 2*seconds)
	e, err := conditioning.Parse("caution.yaml", []byte(text), conditioning.Options{Model: circuit.ECAModel})
	node.Check(err)
	if node.Err() != nil {
		return nil
	}
	for _, entry := range fields.Optional("parameters").Entries() {
		_, err := e.Model.Adjustable(entry.Name)
		entry.Key.Check(err)
		entry.Value.Check(e.Set(entry.Name, entry.Value.Text()))
	}
	c.Experiment = e
	c.Threshold = c.Threshold * rwddm.ParametersOf(e).Reward / seconds // the file gives a share of the full strength
	return c
}
