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
	Model ModelName
	// Circuit, without a Model, makes it ECA unless the file names a circuit itself.
	Circuit bool
	// US is the name of the unconditioned stimulus in the trials. The default is US.
	US string
	// Stored marks a file that ashinami wrote, such as the model in a circuit's folder. It is read as it was meant
	// then, even if it would be refused as ambiguous today.
	Stored bool
}

func (o Options) choose(own ModelName) ModelName {
	if o.Circuit && !own.Circuit() {
		own = ECA
	}
	return cmp.Or(o.Model, own)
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
	e := &Experiment{
		Name: document.Stem(path), Model: options.choose(RW), us: cmp.Or(strings.Trim(options.US, "()"), "US"),
		Parameters: DefaultParameters(), Durations: map[string]Duration{}, Subjects: 1, Seed: 1,
	}
	var err error
	if IsTable(path) {
		err = e.readTable(path, data)
		if e.hasDurations() {
			e.Model = options.choose(RWDDM)
		}
	} else {
		err = e.readYAML(document.Parse(path, data), options)
	}
	if err == nil && !options.Stored {
		err = e.checkAmbiguities(path)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

// addPhase parses a cell of the design. An empty one adds nothing.
func (e *Experiment) addPhase(g *Group, phase Phase, trials string) error {
	if e.types += 1 + strings.Count(trials, "/"); e.types > MaxAllTypes {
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
	g.Phases, g.Stimuli = append(g.Phases, phase), sortedSet(g.Stimuli)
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
	phase, trials = Phase{Name: entry.Name, Reinforcement: 1, Durations: map[string]Duration{}}, entry.Value
	if trials.IsMap() {
		fields := trials.Fields("trials", "durations", "reinforcement")
		if trials, durations = fields.Optional("trials"), fields.Optional("durations"); trials.Verbatim() == "" {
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
	e.Model = options.choose(e.ownModel(fields.Optional("model"), entries, options))
	given := map[string]bool{}
	for _, entry := range entries {
		p, err := FindParameter(entry.Name)
		entry.Key.Check(err)
		if options.Stored && p.Belongs(e.Model) != nil {
			continue // it had no effect on the circuit
		}
		entry.Key.Check(p.Belongs(e.Model))
		if given[p.Name] {
			entry.Key.Failf("%s is given twice; remove one of them", p.Name)
		}
		given[p.Name] = true
		if !entry.Value.Present() {
			entry.Key.Failf("%s has no value; give one, or remove it", p.Name)
		}
		e.eachByStimulus(entry.Value, func(stimulus string, value document.Node) { value.Check(e.set(p, stimulus, value.Text())) })
	}
}

// ownModel returns the model that a file names, or else the one that its parameters and durations are for.
func (e *Experiment) ownModel(named document.Node, parameters []document.Entry, options Options) ModelName {
	if named.Present() {
		return ModelName(ModelNames()[named.Choice("model", ModelNames())])
	}
	if len(parameters) == 0 && !e.hasDurations() {
		return RW
	}
	if len(parameters) > 0 {
		if first, err := FindParameter(parameters[0].Name); !first.Timed {
			if err == nil && e.hasDurations() && options.choose("") == "" {
				parameters[0].Key.Failf("%s is for model rw, and durations are for rwddm; say which with the key model", first.Name)
			}
			return RW
		}
	}
	return RWDDM
}
