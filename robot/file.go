package robot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/conditioning/circuit"
	"example.com/ashinami/conditioning/rwddm"
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/network"
)

// MaxLegs is the most legs with servos.
const MaxLegs = 64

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
	fields := root.Find("robot").Fields("step_time", "backward", "body", "servos", "caution")
	for _, entry := range root.Find("robot").Entries() {
		if name := strings.ToLower(entry.Name); (name == "body" || name == "servos") && !entry.Value.Present() {
			entry.Key.Failf("%s has no value; indent its settings under it or, for the defaults, write servos: {}", name)
		}
	}
	r := &Robot{StepTimes: make([]float64, len(net.Modes)), Backward: make([]bool, len(net.Modes))}
	body, servos := fields.Optional("body"), fields.Optional("servos")
	if body.Present() || servos.Present() {
		r.parseLegs(body, servos, net.Outputs())
	} else {
		fields.Refuse("a robot with neither a body nor servos", "backward")
	}
	r.parseStepTimes(fields.Optional("step_time"), net.ModeNames())
	if backward := fields.Optional("backward"); backward.Present() {
		for _, item := range backward.OneOrMore("a gait") {
			r.Backward[item.Choice("gait", net.ModeNames())] = true
		}
	}
	if caution := fields.Optional("caution"); caution.Present() {
		r.Caution = parseCaution(caution, net)
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Robot) parseStepTimes(node document.Node, modes []string) {
	const shortest, longest = 0.004, 60
	switch {
	case !node.Present():
	case !node.IsMap():
		r.StepTimes = slices.Repeat([]float64{node.Float(shortest, longest)}, len(modes))
	case !r.Walks():
		node.Failf("plain outputs have one pace; give one number, or add servos or a body")
	default:
		for _, entry := range node.Entries() {
			mode := entry.Key.Choice("gait", modes)
			if r.StepTimes[mode] != 0 {
				entry.Key.Failf("%s is given twice; remove one of them", modes[mode])
			}
			r.StepTimes[mode] = entry.Value.Float(shortest, longest)
		}
	}
}

// parseLegs makes a leg of each output, but of only one of a pair such as R1_lift and R1_swing.
func (r *Robot) parseLegs(body, servos document.Node, outputs []string) {
	for output, name := range outputs {
		if leg, swings := strings.CutSuffix(name, "_swing"); !swings || !slices.Contains(outputs, leg+"_lift") {
			r.Legs = append(r.Legs, Leg{Name: strings.TrimSuffix(name, "_lift"), Output: output})
		}
	}
	section := servos
	if body.Present() {
		section = body
	}
	if len(r.Legs) > MaxLegs {
		section.Failf("a robot has at most %d legs with servos, and this one has %d; use plain outputs", MaxLegs, len(r.Legs))
		return
	}
	perDegree := usualPerDegree
	if body.Present() {
		perDegree = r.parseBody(body)
	} else {
		r.Body = typical
		r.Placed = placeTypically(r.Legs)
	}
	if section.Err() == nil {
		r.parseServos(servos, perDegree)
	}
}

// parseBody returns the microseconds for a degree, which a body may give for all its servos.
func (r *Robot) parseBody(node document.Node) (perDegree float64) {
	const shortest, longest = 1, 5000
	fields := node.Fields("joints", "hips", "coxa", "femur", "tibia", "height", "stride", "lift", "us_per_degree")
	r.Measured, r.Placed = true, true
	b := &r.Body
	b.Joints = fields.Required("joints").Int(2, 3)
	b.Coxa = fields.Required("coxa").Float(0, longest)
	b.Femur = fields.Required("femur").Float(shortest, longest)
	b.Tibia = fields.Required("tibia").Float(shortest, longest)
	b.Stride = fields.Required("stride").Float(shortest, longest)
	b.Lift = fields.Required("lift").Float(shortest, longest)
	b.Height = b.Tibia
	if height := fields.Optional("height"); height.Present() {
		b.Height = height.Float(shortest, longest)
	}
	var names []string
	for _, l := range r.Legs {
		names = append(names, l.Name)
	}
	hips := fields.Required("hips").Fields(names...)
	for i := range r.Legs {
		l := &r.Legs[i]
		hip := hips.Required(l.Name)
		numbers := hip.Items("a number")
		if len(numbers) != 3 {
			hip.Failf("a hip has three numbers; write [x, y, heading], in millimetres and degrees")
			break
		}
		l.Hip = gait.Point{X: numbers[0].Float(-longest, longest), Y: numbers[1].Float(-longest, longest)}
		l.Heading = numbers[2].Float(-360, 360)
		sideways := math.Sin(l.Heading * degree)
		l.Left = sideways > 1e-9 || sideways > -1e-9 && l.Hip.Y > 0
		if l.Hip.Y*sideways < -1e-9 {
			hip.Failf("leg %s points in under the body; y is to the left, and a heading is counter-clockwise from forward, so give them one sign", l.Name)
		}
	}
	if given := fields.Optional("us_per_degree"); given.Present() {
		return given.Float(leastPerDegree, mostPerDegree)
	}
	return usualPerDegree
}

func parseCaution(node document.Node, net *network.Network) *Caution {
	fields := node.Fields("gait", "cue_time", "threshold", "parameters")
	c := &Caution{Mode: fields.Required("gait").Choice("gait", net.ModeNames())}
	seconds := fields.Required("cue_time").Float(0.2, 120)
	share := 0.5 // of the strength that the cue earns
	if threshold := fields.Optional("threshold"); threshold.Present() {
		share = threshold.Float(0.01, 0.99)
	}
	// The circuit is scaled for half to twice the cue's usual time.
	text := fmt.Sprintf(`{parameters: {noise: 0, initial_slope: %v}, durations: %v,
		groups: {main: {training: 30(cue)(US), extinction: 15(cue), range: "(cue)(US)@%v/(cue)(US)@%v"}}}`, 0.005/seconds, seconds, seconds/2, 2*seconds)
	e, err := conditioning.Parse("caution.yaml", []byte(text), conditioning.Options{Model: circuit.ECAModel})
	node.Check(err)
	if node.Err() != nil {
		return nil
	}
	var parameters []string
	for _, entry := range fields.Optional("parameters").Entries() {
		_, err := e.Model.Adjustable(entry.Name)
		entry.Key.Check(err)
		entry.Value.Check(e.Set(entry.Name, entry.Value.Text()))
		parameters = append(parameters, fmt.Sprintf("%q: %q", entry.Name, entry.Value.Text()))
	}
	c.Experiment = e
	c.Threshold = share * rwddm.ParametersOf(e).Reward / seconds
	c.settings = fmt.Sprintf("cue_time: %v, threshold: %v, parameters: {%s}", seconds, share, strings.Join(parameters, ", "))
	return c
}

// File returns a robot that walks as YAML, with every default spelled out but for a pace that was left open.
func (r *Robot) File(net *network.Network) []byte {
	var paces, backward []string
	for m, name := range net.ModeNames() {
		if r.StepTimes[m] > 0 {
			paces = append(paces, fmt.Sprintf("%q: %v", name, r.StepTimes[m]))
		}
		if r.Backward[m] {
			backward = append(backward, fmt.Sprintf("%q", name))
		}
	}
	text := fmt.Appendf(nil, "robot:\n  step_time: {%s}\n", strings.Join(paces, ", "))
	if backward != nil {
		text = fmt.Appendf(text, "  backward: [%s]\n", strings.Join(backward, ", "))
	}
	if b := r.Body; r.Measured {
		text = fmt.Appendf(text, "  body:\n    joints: %d\n    coxa: %v\n    femur: %v\n    tibia: %v\n    height: %v\n    stride: %v\n    lift: %v\n    hips:\n",
			b.Joints, b.Coxa, b.Femur, b.Tibia, b.Height, b.Stride, b.Lift)
		for _, l := range r.Legs {
			text = fmt.Appendf(text, "      %q: [%v, %v, %v]\n", l.Name, l.Hip.X, l.Hip.Y, l.Heading)
		}
	}
	text = append(text, "  servos:\n"...)
	for _, s := range r.Servos {
		direction := directions[0]
		if s.Reversed {
			direction = directions[1]
		}
		text = fmt.Appendf(text, "    %q: {min: %d, centre: %d, max: %d, direction: %s, us_per_degree: %v, slew: %d}\n",
			s.Name, s.Min, s.Centre, s.Max, direction, s.PerDegree, s.Slew)
	}
	if c := r.Caution; c != nil {
		text = fmt.Appendf(text, "  caution: {gait: %q, %s}\n", net.Modes[c.Mode].Name, c.settings)
	}
	return text
}
