package schema

import (
	"maps"

	"example.com/ashinami/board"
	"example.com/ashinami/gait"
	"example.com/ashinami/network"
	"example.com/ashinami/robot"
)

func gaitSpec() node {
	var names []string
	for _, standard := range gait.Library {
		names = append(names, standard.Name)
	}
	byLeg := func(value node) node { return anyOf(mapOf(value), listOf(value)) }
	library := choice(names...)
	steps := listOf(step()).with("maxItems", gait.MaxSteps)
	delays := byLeg(fraction(-1, 1)).means("How much later each leg lifts, as a fraction of the cycle.")
	one := anyOf(typed("null"), library, steps, object(keys{
		"steps": steps.means("The postures. A + is a lifted leg."), "library": library, "delays": delays, "phases": delays,
		"duty":       anyOf(fraction(0, 1), byLeg(fraction(0, 1))).means("The fraction of the cycle on the ground."),
		"period":     whole(2, gait.MaxSteps/2).means("The number of steps."),
		"wavelength": whole(2, gait.MaxOutputs).means("Pairs of legs in a metachronal wave."),
		"direction":  choice("forward", "backward"),
	}))
	outputs := listOf(name()).with("maxItems", gait.MaxOutputs)
	point := listOf(fraction(-1e9, 1e9)).with("minItems", 2).with("maxItems", 2)
	return object(keys{
		"name": fileName(), "outputs": outputs.means("The outputs' names."),
		"legs":           anyOf(outputs, whole(2, gait.MaxOutputs)).means("In place of outputs: the legs' names, or their number."),
		"joints":         oneOrMore(choice("lift", "swing")).means("[lift, swing] gives each leg two outputs."),
		"gaits":          anyOf(mapOf(one), listOf(library)).means("Their order gives the mode numbers."),
		"never_together": listOf(listOf(name())).with("maxItems", gait.MaxSets).means("No step turns on all of one of these sets."),
		"stability": object(keys{"feet": byLeg(point), "centre_of_mass": point, "center_of_mass": point, "margin": fraction(0, 1e9)}, "feet").
			means("No step leaves the centre of mass unsupported."),
		"limits": object(keys{
			"neuron": choice(string(gait.ThreeOne), string(gait.Ternary)), "max_inputs": whole(1, network.MaxNeurons), "max_hidden": whole(0, network.MaxNeurons),
			"switch_within":  whole(1, gait.MaxWithin).means("Steps allowed for a change of gait. The default is 1."),
			"recover_within": whole(1, gait.MaxWithin).means("Steps allowed from any state to the gait."),
		}).means("What is stated here is binding."),
		"robot": robotSection(),
	}, "gaits")
}

func robotSection() node {
	width := whole(robot.MinWidth, robot.MaxWidth).means("A pulse's width in microseconds.")
	perDegree := fraction(1, 50).means("Microseconds for a degree. The default is 11.1.")
	servo := keys{
		"min": width, "centre": width, "center": width, "max": width, "direction": choice("normal", "reversed"), "us_per_degree": perDegree,
		"trim": whole(-500, 500).means("Microseconds to add, for a horn that is not quite straight."),
		"slew": whole(100, 1_000_000).means("The most that the width changes in a second."),
	}
	length := fraction(1, 5000)
	seconds := fraction(0.004, 60)
	return object(keys{
		"step_time": anyOf(seconds, mapOf(seconds)).means("Seconds, for all gaits or, with servos, for each."),
		"backward":  oneOrMore(name()).means("The gaits that walk backward when told to go forward."),
		"body": object(keys{
			"joints": whole(2, 3), "coxa": fraction(0, 5000), "femur": length, "tibia": length, "us_per_degree": perDegree,
			"hips":   mapOf(listOf(fraction(-5000, 5000)).with("minItems", 3).with("maxItems", 3)).means("For each leg: x forward, y left, and its heading in degrees."),
			"height": fraction(1, 5000).means("Of the hips, when it stands. The default is the tibia."),
			"stride": fraction(1, 5000).means("How far the body moves during a leg's grounded steps."),
			"lift":   fraction(1, 5000).means("How high a foot rises."),
		}, "joints", "hips", "coxa", "femur", "tibia", "stride", "lift").means("Lengths in millimetres."),
		"servos": object(maps.Clone(servo)).with("additionalProperties", object(servo)).
			means("Settings for all servos, or by joint, side, side and joint, leg, or name."),
		"caution": object(keys{
			"gait": name().means("The gait to change to."), "cue_time": fraction(0.2, 120).means("The usual seconds from cue to hazard."),
			"threshold": fraction(0.01, 0.99), "parameters": parameters(),
		}, "gait", "cue_time").means("Learn when a cue is followed by a hazard."),
	})
}

func networkFile() node {
	weight := whole(-1, 1)
	return object(keys{
		"format_version": whole(1, network.FormatVersion), "name": fileName(), "neurons": listOf(name()).with("maxItems", network.MaxNeurons),
		"hidden": whole(0, network.MaxNeurons-1).means("How many of the last neurons are not outputs."),
		"start":  step().means("The state after a reset."),
		"modes": listOf(object(keys{
			"name": name(), "thresholds": listOf(typed("integer")),
			"weights": listOf(anyOf(listOf(weight), mapOf(weight))).means("Row i feeds neuron i: a weight for each neuron, or those that are not 0 by name."),
			"rules":   listOf(typed("string", "integer", "boolean")).means("In place of weights and thresholds: a Boolean rule for each neuron."),
			"orbit":   listOf(step()).means("The cycle that the mode should generate."),
		}, "name")).with("maxItems", network.MaxModes),
	}, "neurons", "modes")
}

func boardFile() node {
	pin := typed("string", "integer").means("A pin of the package, such as 35, E3, or low 10 if it is active low.")
	return object(keys{
		"name": fileName(), "family": choice(board.FamilyNames()...),
		"device": typed("string").means("Such as up5k or xc7a100tcsg324-1."), "package": typed("string").means("For an iCE40, such as sg48."),
		"clock_pin": pin, "rx_pin": pin, "clock_hz": whole(1_000_000, 1_000_000_000), "buttons": mapOf(pin), "leds": mapOf(pin), "pins": mapOf(pin).means("Those on headers."),
	}, "family", "device", "clock_pin", "clock_hz")
}
