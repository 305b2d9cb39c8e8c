package schema

import (
	"example.com/ashinami/census"
	"example.com/ashinami/conditioning"
	"example.com/ashinami/fpga"
	"example.com/ashinami/study"
)

func studyFile() node {
	end := fraction(-1e9, 1e9)
	values := anyOf(oneOrMore(name()), object(keys{"from": end, "to": end, "steps": whole(2, study.MaxValues), "scale": choice("linear", "log")}, "from", "to", "steps"))
	space := func(key string, value node) node {
		return object(keys{
			"experiment": typed("string").means("A path from the study's folder."), "model": choice(conditioning.ModelNames()...),
			"subjects": whole(1, conditioning.MaxSubjects), "seed": seed(), key: value,
			"parameters": mapOf(values).means("The values of each parameter, such as alpha_v, alpha.A or durations.A."),
		}, "experiment", "parameters")
	}
	return object(keys{
		"format_version": whole(1, study.FormatVersion), "name": fileName(), "shards": whole(1, study.MaxShards).means("The pieces into which the work is divided."),
		"census": object(keys{
			"family": choice("orbit", "permutation", "random"), "neurons": anyOf(whole(1, census.MaxNeurons), listOf(name())),
			"orbit": listOf(step()).means("The cycle to store."), "switch_from": listOf(step()).means("The steps from which a switch should be smooth."),
			"inputs": oneOrMore(whole(1, census.MaxInputs)), "weights": step().means("Rings, each as three signs."), "rules": choice("threshold", "boolean"),
			"samples": whole(1, census.MaxNetworks).means("Draw so many networks. Without it, each is visited."), "seed": seed(),
			"keep": whole(0, census.MaxKeep).means("How many of the best to save."), "best_by": oneOrMore(choice(census.MeasureNames...)),
			"list": typed("boolean").means("Write a row for each orbit of each network."),
		}, "family").means("Measure a family of networks."),
		"grid":   space("readings", whole(1, study.MaxReadings).means("Evenly spaced trials to report.")).means("Run an experiment at every combination of values."),
		"widths": space("fpga", choice(fpga.Names()...)).means("Weigh a circuit's accuracy against its size."),
	}).with("oneOf", []node{{"required": []string{"census"}}, {"required": []string{"grid"}}, {"required": []string{"widths"}}})
}
