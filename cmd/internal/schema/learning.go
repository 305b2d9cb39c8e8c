package schema

import (
	"reflect"
	"slices"

	"example.com/ashinami/conditioning"
	_ "example.com/ashinami/learn" // registers the models
)

// parameters has those of every model. Where models give one name different values, it allows any of them.
func parameters() node {
	all := keys{}
	for _, first := range conditioning.AllParameters() {
		var forms []node
		for _, model := range conditioning.Models() {
			p, err := model.Parameter(first.Name)
			if err == nil && !slices.ContainsFunc(forms, func(form node) bool { return reflect.DeepEqual(form, values(p)) }) {
				forms = append(forms, values(p))
			}
		}
		value := forms[0]
		if len(forms) > 1 {
			value = anyOf(forms...)
		}
		all[first.Name] = value.means(first.Meaning)
	}
	return object(all)
}

// values describes those that a parameter can have.
func values(p *conditioning.Parameter) node {
	value := number(p.Least, p.Most)
	if p.Choices != nil {
		value = choice(p.Choices...)
	} else if p.Whole {
		value = whole(int(p.Least), int(p.Most))
	}
	if p.ByStimulus {
		return anyOf(value, mapOf(value))
	}
	return value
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
