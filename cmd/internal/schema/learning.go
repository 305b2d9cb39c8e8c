package schema

import (
	"example.com/ashinami/conditioning"
)

func parameters() node {
	all := keys{}
	for _, p := range conditioning.ParameterList {
		value := number(p.Least, p.Most)
		switch {
		case p.Name == "compound":
			value = choice(conditioning.CompoundNames()...)
		case p.Whole:
			value = whole(int(p.Least), int(p.Most))
		}
		if p.ByStimulus() {
			value = anyOf(value, mapOf(value))
		}
		all[p.Name] = value.means(p.Meaning)
	}
	return object(all)
}

func experimentFile() node {
	duration := oneOrMore(typed("number", "string"))
	durations := anyOf(duration, mapOf(duration)).means("Seconds, for all stimuli or for each: 5, [15, 75] or 15..45.")
	trials := typed("string", "null").means("Trials in calmr's notation, such as 10A(US)/5AB.")
	phase := anyOf(trials, object(keys{
		"trials": trials, "durations": durations, "reinforcement": fraction(0, 1).means("The chance that a trial written with the US gets it."),
	}, "trials"))
	return object(keys{
		"format_version": whole(1, conditioning.FormatVersion), "name": fileName(), "model": choice(conditioning.ModelNames()...),
		"us": name().means("The name of the US in the trials."), "parameters": parameters(), "durations": durations,
		"subjects": whole(1, conditioning.MaxSubjects).means("In each group."), "seed": seed(),
		"groups": mapOf(mapOf(phase)).with("maxProperties", conditioning.MaxGroups).means("Each group's phases, in order."),
	}, "groups")
}
