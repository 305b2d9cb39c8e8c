package gait

import (
	"slices"
	"strings"

	"example.com/ashinami/internal/document"
	"example.com/ashinami/network"
)

// Load reads a spec file.
func Load(path string) (*Spec, error) { return document.Load(path, Parse) }

// Parse reads the contents of a spec file. A fault in them is a *diag.Error.
func Parse(path string, data []byte) (*Spec, error) { return Decode(document.Parse(path, data)) }

// Decode is Parse for a document that another package of ashinami has parsed already.
func Decode(root document.Node) (*Spec, error) {
	if root.Find("modes").Present() {
		root.Failf("this is a network, not a gait spec; use it with ashinami analyze, run or build")
	}
	fields := root.Fields("name", "outputs", "legs", "joints", "gaits", "never_together", "stability", "limits", "robot") // package robot reads the last
	b := parseBody(fields)
	spec := &Spec{Name: fields.Name(), Outputs: b.outputs()}
	gaits := fields.Required("gaits")
	if gaits.IsList() { // of library gaits
		items := gaits.Items("a gait")
		for i, name := range document.Names(items) {
			spec.Gaits = append(spec.Gaits, b.parseGait(document.Entry{Name: name, Key: items[i], Value: items[i]}))
		}
	} else {
		for _, entry := range gaits.Entries() {
			spec.Gaits = append(spec.Gaits, b.parseGait(entry))
		}
	}
	gaits.Count(len(spec.Gaits), network.MaxModes)
	gaits.Check(spec.checkAllSteps())
	sets := fields.Optional("never_together").Items("each entry of never_together")
	if len(sets) > MaxSets {
		sets[MaxSets].Failf("never_together has at most %d sets; remove those that hold another", MaxSets)
		sets = nil
	}
	for _, set := range sets {
		spec.NeverTogether = append(spec.NeverTogether, b.parseSet(set))
	}
	if stability := fields.Optional("stability"); stability.Present() {
		spec.Toppling = b.parseStability(stability)
	}
	spec.Limits = parseLimits(fields.Optional("limits"))
	if err := root.Err(); err != nil {
		return nil, err
	}
	return spec, nil
}

// body is a spec's legs, each with one output or with two.
type body struct {
	legs    []string
	jointed bool
}

func parseBody(fields document.Fields) (b body) {
	legs := fields.Optional("legs")
	if !legs.Present() {
		legs = fields.Required("outputs")
	} else if fields.Optional("outputs").Present() {
		legs.Failf("outputs and legs say the same thing; remove one of them")
	}
	if legs.IsList() || fields.Optional("outputs").Present() {
		b.legs = document.Names(legs.Items("a name"))
	} else if count := legs.Int(2, MaxOutputs); count%2 == 1 {
		legs.Failf("a number of legs is even; list their names instead")
	} else {
		b.legs = LegNames(count)
	}
	if joints := fields.Optional("joints"); joints.Present() {
		names := strings.ToLower(strings.Join(document.Names(joints.OneOrMore("a joint")), " "))
		b.jointed = names == "lift swing"
		if !b.jointed && names != "lift" {
			joints.Failf("joints are [lift] or [lift, swing]; for any others, list the outputs and their steps")
		}
	}
	legs.Count(len(b.outputs()), MaxOutputs)
	return b
}

func (b body) outputs() (names []string) {
	if !b.jointed {
		return b.legs
	}
	for _, leg := range b.legs {
		names = append(names, leg+"_lift", leg+"_swing")
	}
	return names
}

// lift is the number of the output that lifts a leg.
func (b body) lift(leg int) int { return leg * len(b.outputs()) / max(len(b.legs), 1) }

// parseSet reads outputs by name. A leg's name stands for its lift.
func (b body) parseSet(node document.Node) (set []int) {
	outputs := b.outputs()
	for _, item := range node.Items("an output") {
		output := slices.IndexFunc(b.legs, func(leg string) bool { return b.jointed && leg == item.Text() })
		if output >= 0 {
			output = b.lift(output)
		} else {
			output = item.Choice("output", outputs)
		}
		if slices.Contains(set, output) {
			item.Failf("%q is in this set twice; name each output once", item.Text())
		}
		set = append(set, output)
	}
	node.Count(len(set), MaxOutputs)
	return set
}

// byLeg returns a value for each leg, from a map by name or a list in the legs' order.
func (b body) byLeg(node document.Node) []document.Node {
	values := make([]document.Node, len(b.legs))
	if node.IsList() {
		items := node.Items("a leg's value")
		copy(values, items)
		if len(items) != len(values) {
			node.Failf("there are %d values for %d legs; give one for each", len(items), len(values))
		}
	} else {
		for _, entry := range node.Entries() {
			if leg := entry.Key.Choice("leg", b.legs); node.Err() == nil {
				if values[leg].Present() {
					entry.Key.Failf("leg %s is given twice; remove one of them", b.legs[leg])
				}
				values[leg] = entry.Value
			}
		}
	}
	if missing := slices.IndexFunc(values, func(value document.Node) bool { return !value.Present() }); missing >= 0 {
		node.Failf("leg %s is missing here; give a value for every leg", b.legs[missing])
	}
	if node.Err() != nil {
		return nil
	}
	return values
}

func (b body) parseStability(node document.Node) (sets [][]int) {
	const far = 1e9
	point := func(node document.Node) Point {
		xy := node.Items("a coordinate")
		if len(xy) != 2 {
			node.Failf("a position has two coordinates; write [x, y]")
			return Point{}
		}
		return Point{xy[0].Float(-far, far), xy[1].Float(-far, far)}
	}
	fields := node.Fields("feet", "centre_of_mass", "center_of_mass", "margin")
	var feet []Point
	for _, foot := range b.byLeg(fields.Required("feet")) {
		feet = append(feet, point(foot))
	}
	centre, margin := fields.Optional("center_of_mass"), 0.0
	if !centre.Present() {
		centre = fields.Required("centre_of_mass")
	} else {
		fields.Refuse("a body that has a center_of_mass", "centre_of_mass")
	}
	if given := fields.Optional("margin"); given.Present() {
		margin = given.Float(0, far)
	}
	sets = Toppling(feet, point(centre), margin)
	for _, set := range sets {
		if len(set) == 0 {
			centre.Failf("the centre of mass is not supported even with every foot down; check it, the feet and the margin")
		}
		for i, leg := range set {
			set[i] = b.lift(leg)
		}
	}
	return sets
}

func parseLimits(node document.Node) (limits Limits) {
	fields := node.Fields("neuron", "max_inputs", "max_hidden", "switch_within", "recover_within")
	if neuron := fields.Optional("neuron"); neuron.Present() {
		kinds := []string{string(ThreeOne), string(Ternary)}
		limits.Neuron = Neuron(kinds[neuron.Choice("kind of neuron", kinds)])
	}
	if inputs := fields.Optional("max_inputs"); inputs.Present() {
		limits.MaxInputs = inputs.Int(1, network.MaxNeurons)
		if limits.Neuron == ThreeOne && limits.MaxInputs < 3 {
			inputs.Failf("a 3-1 neuron has three inputs; raise max_inputs, or use neuron: ternary")
		}
	}
	if hidden := fields.Optional("max_hidden"); hidden.Present() {
		limits.MaxHidden = new(hidden.Int(0, network.MaxNeurons))
	}
	if within := fields.Optional("switch_within"); within.Present() {
		limits.SwitchWithin = within.Int(1, MaxWithin)
	}
	if within := fields.Optional("recover_within"); within.Present() {
		limits.RecoverWithin = within.Int(1, MaxWithin)
	}
	return limits
}
