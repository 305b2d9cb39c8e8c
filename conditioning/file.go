package conditioning

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// Options overrides what a file says. The zero value overrides nothing.
type Options struct {
	Model *Definition
	// Circuit, without a Model, chooses the first circuit that is registered, unless the file names a circuit itself.
	Circuit bool
	// US is the name of the unconditioned stimulus in the trials. The default is US.
	US string
	// Stored marks a file that ashinami wrote, such as the model in a circuit's folder. It is read as it was meant
	// then, even if it would be refused as ambiguous today.
	Stored bool
}

// choose returns the model to use, given the file's own.
func (o Options) choose(own *Definition) *Definition {
	switch {
	case o.Model != nil:
		return o.Model
	case o.Circuit && !own.Circuit():
		return firstModel((*Definition).Circuit)
	}
	return own
}

// Load reads an experiment: a calmr table if IsTable says so, and otherwise YAML.
func Load(path string, options Options) (*Experiment, error) {
	return document.Load(path, func(path string, data []byte) (*Experiment, error) { return Parse(path, data, options) })
}

// IsTable reports whether a file's name marks it as a table: it ends in .csv, .tsv or .txt.
func IsTable(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".txt"}, strings.ToLower(filepath.Ext(path)))
}

// Parse reads the contents of an experiment's file. A fault in them is a *diag.Error.
func Parse(path string, data []byte, options Options) (*Experiment, error) {
	if !IsTable(path) {
		return Decode(document.Parse(path, data), options)
	}
	e := newExperiment(path, options)
	if err := e.readTable(path, data); err != nil {
		return nil, err
	}
	if e.hasDurations() {
		e.Model = options.choose(DefaultTimed())
	}
	return e.unambiguous(path, options)
}

// Decode is Parse for YAML that another package of ashinami has parsed already.
func Decode(root document.Node, options Options) (*Experiment, error) {
	path := root.Position().File
	e := newExperiment(path, options)
	if err := e.readYAML(root, options); err != nil {
		return nil, err
	}
	return e.unambiguous(path, options)
}

func newExperiment(path string, options Options) *Experiment {
	return &Experiment{
		Name:      document.Stem(path),
		Model:     options.choose(RescorlaWagner),
		Durations: map[string]Duration{},
		Subjects:  1,
		Seed:      1,
		us:        cmp.Or(strings.Trim(options.US, "()"), "US"),
	}
}

// unambiguous returns the experiment, unless its author may have meant another.
func (e *Experiment) unambiguous(path string, options Options) (*Experiment, error) {
	if options.Stored {
		return e, nil
	}
	if err := e.checkAmbiguities(path); err != nil {
		return nil, err
	}
	return e, nil
}

// addPhase parses a cell of the design. An empty one adds nothing.
func (e *Experiment) addPhase(g *Group, phase Phase, trials string) error {
	e.types += 1 + strings.Count(trials, "/")
	if e.types > MaxAllTypes {
		return fmt.Errorf("an experiment has at most %d trial types and phases; split it", MaxAllTypes)
	}
	types, shuffled, err := parseTrials(trials, e.us)
	if err != nil || len(types) == 0 {
		return err
	}
	if err := document.CheckName(phase.Name); err != nil {
		return err
	}
	phase.Types, phase.Shuffled = types, phase.Shuffled || shuffled
	for _, t := range types {
		g.Stimuli = append(g.Stimuli, t.Stimuli()...)
	}
	g.Phases = append(g.Phases, phase)
	g.Stimuli = sortedSet(g.Stimuli)
	switch {
	case g.Trials() > MaxTrials:
		return errors.New("a group has at most a thousand million trials; lower the counts")
	case len(g.Stimuli) > MaxStimuli:
		return fmt.Errorf("a group has at most %d stimuli; split it", MaxStimuli)
	}
	return nil
}

func (e *Experiment) addGroup(g Group) error {
	stimuli := len(g.Stimuli)
	for _, other := range e.Groups {
		stimuli += len(other.Stimuli)
	}
	switch {
	case len(g.Stimuli) == 0:
		return fmt.Errorf("group %s has no trials with a CS; give it some, such as 10A(US), or remove it", diag.Quote(g.Name))
	case slices.ContainsFunc(e.Groups, func(other Group) bool { return other.Name == g.Name }):
		return fmt.Errorf("there is already a group %s; rename one of them", diag.Quote(g.Name))
	case len(e.Groups) == MaxGroups:
		return fmt.Errorf("an experiment has at most %d groups; split it", MaxGroups)
	case stimuli > MaxAllStimuli:
		return fmt.Errorf("the groups have at most %d stimuli between them; split the experiment", MaxAllStimuli)
	}
	e.Groups = append(e.Groups, g)
	return document.CheckName(g.Name)
}

func (e *Experiment) readYAML(root document.Node, options Options) error {
	root.CheckVersion(FormatVersion)
	fields := root.Fields("format_version", "name", "model", "us", "parameters", "durations", "subjects", "seed", "groups")
	e.Name = fields.Name()
	if us := fields.Optional("us"); us.Present() && options.US == "" {
		e.us = strings.Trim(us.Name(), "()")
	}
	if subjects := fields.Optional("subjects"); subjects.Present() {
		e.Subjects = subjects.Int(1, MaxSubjects)
	}
	e.Seed = fields.Optional("seed").Seed()

	groups := fields.Required("groups")
	var durations []func() // they are read once the stimuli are known
	for _, group := range groups.Entries() {
		if root.Err() != nil {
			break
		}
		g, phases := Group{Name: group.Name}, group.Value.Entries()
		group.Value.Count(len(phases), MaxPhases)
		for _, entry := range phases {
			phase, trials, overrides := readPhase(entry)
			trials.Check(e.addPhase(&g, phase, trials.Verbatim()))
			durations = append(durations, func() { e.readDurations(overrides, phase.Durations) })
		}
		group.Key.Check(e.addGroup(g))
	}
	groups.Count(len(e.Groups), MaxGroups)
	if root.Err() != nil {
		return root.Err()
	}
	for _, read := range durations {
		read()
	}
	e.readDurations(fields.Optional("durations"), e.Durations)
	e.readModel(fields, options)
	return root.Err()
}

// readPhase reads a phase that is either its trials alone, or a map with them.
func readPhase(entry document.Entry) (phase Phase, trials, durations document.Node) {
	phase = Phase{Name: entry.Name, Reinforcement: 1, Durations: map[string]Duration{}}
	trials = entry.Value
	if trials.IsMap() {
		fields := trials.Fields("trials", "durations", "reinforcement")
		trials = fields.Optional("trials")
		durations = fields.Optional("durations")
		if trials.Verbatim() == "" {
			fields.Required("trials")
		}
		if chance := fields.Optional("reinforcement"); chance.Present() {
			phase.Reinforcement = chance.Float(0, 1)
		}
	}
	phase.Position = trials.Position()
	return phase, trials, durations
}

// eachByStimulus calls read for each entry of a map by stimulus, or once for any other value. That, and the key *,
// get the name "".
func (e *Experiment) eachByStimulus(node document.Node, read func(stimulus string, value document.Node)) {
	if node.IsMap() {
		given := map[string]bool{}
		for _, entry := range node.Entries() {
			name := strings.Trim(entry.Name, "()*")
			if spelled, err := e.stimulus(name); err == nil {
				name = spelled
			}
			if given[name] {
				entry.Key.Failf("%s is given twice; remove one of them", diag.Quote(entry.Name))
			}
			given[name] = true
			read(name, entry.Value)
		}
	} else if node.Present() {
		read("", node)
	}
}

func (e *Experiment) readDurations(node document.Node, durations map[string]Duration) {
	e.eachByStimulus(node, func(stimulus string, value document.Node) {
		var times []string
		for _, item := range value.OneOrMore("a duration") {
			times = append(times, item.Text())
		}
		_, err := e.setDuration(durations, stimulus, strings.Join(times, "|"))
		value.Check(err)
	})
}

// readModel reads the model and its parameters. Each must belong to it, also if it is chosen in place of the file's.
func (e *Experiment) readModel(fields document.Fields, options Options) {
	entries := fields.Optional("parameters").Entries()
	if model := fields.Optional("model"); model.Present() {
		e.Model = options.choose(registry[model.Choice("model", ModelNames())])
	} else {
		e.Model = options.choose(e.inferModel(entries, options))
	}
	given := map[string]bool{}
	for _, entry := range entries {
		name, err := spellParameter(entry.Name)
		entry.Key.Check(err)
		p, err := e.Model.Parameter(name)
		if err != nil {
			if !options.Stored { // a stored circuit may list one that had no effect on it
				entry.Key.Check(err)
			}
			continue
		}
		if given[p.Name] {
			entry.Key.Failf("%s is given twice; remove one of them", p.Name)
		}
		given[p.Name] = true
		if !entry.Value.Present() {
			entry.Key.Failf("%s has no value; give one, or remove it", p.Name)
		}
		e.eachByStimulus(entry.Value, func(stimulus string, value document.Node) {
			value.Check(e.set(p, stimulus, value.Text()))
		})
	}
}

// inferModel returns the model for a file that names none: the first that has its first parameter or, without
// parameters, a timed one if it has durations. A circuit is never inferred, but the model that it approximates is.
func (e *Experiment) inferModel(parameters []document.Entry, options Options) *Definition {
	if len(parameters) == 0 {
		if e.hasDurations() {
			return DefaultTimed()
		}
		return RescorlaWagner
	}
	first := parameters[0]
	name, err := spellParameter(first.Name)
	if err != nil {
		return RescorlaWagner // readModel reports it
	}
	model := firstModel(func(d *Definition) bool { return named(d.Parameters, name) != nil })
	overridden := options.Model != nil || options.Circuit
	if !model.Timed && e.hasDurations() && !overridden {
		first.Key.Failf("%s is for model %s, and durations are for %s; say which with the key model", name, model, DefaultTimed())
	}
	return cmp.Or(model.Approximates, model)
}
