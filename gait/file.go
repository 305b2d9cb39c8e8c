package gait

import (
	"slices"

	"example.com/ashinami/internal/document"
	"example.com/ashinami/network"
)

// Load reads a spec file.
func Load(path string) (*Spec, error) { return document.Load(path, Parse) }

// Parse reads the contents of a spec file. A fault in them is a *diag.Error.
func Parse(path string, data []byte) (*Spec, error) {
	root := document.Parse(path, data)
	if root.Find("modes").Present() {
		root.Failf("this is a network, not a gait spec; use it with ashinami analyze, run or build")
	}
	fields := root.Fields("name", "outputs", "gaits", "never_together", "limits")
	outputs, gaits := fields.Required("outputs"), fields.Required("gaits")
	spec := &Spec{Name: fields.Name(), Outputs: document.Names(outputs.Items("an output"))}
	outputs.Count(len(spec.Outputs), MaxOutputs)
	entries := gaits.Entries()
	gaits.Count(len(entries), network.MaxModes)
	for _, entry := range entries {
		spec.Gaits = append(spec.Gaits, parseGait(entry, len(spec.Outputs)))
	}
	for _, set := range fields.Optional("never_together").Items("each entry of never_together") {
		spec.NeverTogether = append(spec.NeverTogether, parseSet(set, spec.Outputs))
	}
	spec.Limits = parseLimits(fields.Optional("limits"))
	if err := root.Err(); err != nil {
		return nil, err
	}
	return spec, nil
}

func parseGait(entry document.Entry, outputs int) Gait {
	steps := entry.Value
	if !steps.IsList() {
		steps = steps.Fields("steps").Required("steps")
	}
	g := Gait{Name: entry.Name}
	for _, step := range steps.Items("a step") {
		g.Steps = append(g.Steps, network.State(step.Signs(outputs)))
	}
	steps.Count(len(g.Steps), MaxSteps)
	return g
}

func parseSet(node document.Node, outputs []string) (set []int) {
	for _, item := range node.Items("an output") {
		output := item.Choice("output", outputs)
		if slices.Contains(set, output) {
			item.Failf("%q is in this set twice; name each output once", item.Text())
		}
		set = append(set, output)
	}
	node.Count(len(set), MaxOutputs)
	return set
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
