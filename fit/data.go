package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// Data is the responses that were observed in an experiment.
type Data struct {
	// Timed is true if they were measured within trials, and not once for each.
	Timed        bool
	Observations []Observation
}

// Observation is one response.
type Observation struct {
	Group   int // its index in the experiment
	Subject string
	Trial   int     // from 1, through all the phases
	Time    float64 // seconds since the trial's start, if the data are timed
	// Kind is the index of the trial's type among those of all the group's phases, or Unknown.
	Kind int
	// Reinforced is 1 if the US came, 0 if it did not, or Unknown.
	Reinforced int
	// Response is NaN if it is missing. The rest still says what the subject went through.
	Response float64
}

// Unknown stands for what the data do not say.
const Unknown = -1

// LoadData reads a table of responses to an experiment. They are in the named column, or else in "response".
func LoadData(path string, e *conditioning.Experiment, column string) (*Data, error) {
	return document.Load(path, func(path string, text []byte) (*Data, error) { return ParseData(path, text, e, column) })
}

// ParseData reads the contents of such a table. A fault in them is a *diag.Error.
func ParseData(path string, text []byte, e *conditioning.Experiment, column string) (*Data, error) {
	table, err := document.ParseTable(path, text, "trial")
	if err != nil {
		return nil, err
	}
	r := &reader{e: e, table: table}
	if err := r.findColumns(cmp.Or(column, "response")); err != nil {
		return nil, err
	}
	data := &Data{Timed: r.time >= 0}
	type moment struct {
		group, trial int
		subject      string
		time         float64
	}
	seen, byPhase := map[moment]float64{}, r.countsByPhase()
	for _, row := range table.Rows {
		o, err := r.observation(row, byPhase)
		if err != nil {
			return nil, err
		}
		if r.stimulus >= 0 { // as learn writes them, a response is repeated for each stimulus
			at := moment{o.Group, o.Trial, o.Subject, o.Time}
			if earlier, repeated := seen[at]; repeated && earlier == o.Response {
				continue
			}
			seen[at] = o.Response
		}
		data.Observations = append(data.Observations, o)
	}
	return data, nil
}

// reader knows the place of each column, which is -1 for one that is absent.
type reader struct {
	e                                                                        *conditioning.Experiment
	table                                                                    document.Table
	group, subject, phase, trial, time, kind, reinforced, stimulus, response int
	groups                                                                   []string
}

func (r *reader) findColumns(response string) (err error) {
	header := r.table.Header
	find := func(name string) int {
		place, failed := r.table.Column(name)
		err = cmp.Or(err, failed)
		return place
	}
	r.group, r.subject, r.phase, r.trial, r.time = find("group"), find("subject"), find("phase"), find("trial"), find("time")
	r.kind, r.reinforced, r.stimulus, r.response = find("trial_type"), find("reinforced"), find("stimulus"), find(response)
	for _, g := range r.e.Groups {
		r.groups = append(r.groups, g.Name)
	}
	switch columns := strings.Join(header.Cells, ", "); {
	case err != nil:
		return err
	case r.trial < 0:
		return header.At(0).Errorf("there is no column trial among %s; give each response a row, with its trial's number", diag.Quote(columns))
	case r.response < 0:
		return header.At(0).Errorf("there is no column %s among %s; name the one with the responses, as in --response NAME", diag.Quote(response), diag.Quote(columns))
	case r.group < 0 && len(r.groups) > 1:
		return header.At(0).Errorf("the experiment has %d groups, and there is no column group; add one", len(r.groups))
	case r.time >= 0 && !r.e.Model.Timed():
		return header.At(r.time).Errorf("model %s has no time within a trial; fit rwddm, or remove this column", r.e.Model)
	}
	return nil
}

// locate returns a row's group, its phase or Unknown, and its trial as written.
func (r *reader) locate(row document.Row) (group, phase, trial int, err error) {
	if phase = Unknown; r.group >= 0 {
		if group, err = diag.Choose("group", row.Text(r.group), r.groups); err != nil {
			return 0, 0, 0, row.At(r.group).Errorf("%v", err)
		}
	}
	g := &r.e.Groups[group]
	if r.phase >= 0 {
		var names []string
		for _, p := range g.Phases {
			names = append(names, p.Name)
		}
		if phase, err = diag.Choose("phase", row.Text(r.phase), names); err != nil {
			return 0, 0, 0, row.At(r.phase).Errorf("%v", err)
		}
	}
	number, _ := document.Number(row.Cells[r.trial])
	if number != math.Trunc(number) || number < 1 || number > float64(g.Trials()) {
		err = row.At(r.trial).Errorf("the trial cannot be %s; group %s has trials 1 to %d", diag.Quote(row.Cells[r.trial]), g.Name, g.Trials())
	}
	return group, phase, int(number), err
}

// before counts a group's trials and trial types in the phases before one.
func before(g *conditioning.Group, phase int) (trials, kinds int) {
	for _, p := range g.Phases[:phase] {
		trials, kinds = trials+p.Trials(), kinds+len(p.Types)
	}
	return trials, kinds
}

// countsByPhase reports whether trials start again from 1 in each phase: some row's number is too low for its phase.
func (r *reader) countsByPhase() bool {
	return r.phase >= 0 && slices.ContainsFunc(r.table.Rows, func(row document.Row) bool {
		group, phase, trial, err := r.locate(row)
		if err != nil {
			return false
		}
		earlier, _ := before(&r.e.Groups[group], phase)
		return trial <= earlier
	})
}

func (r *reader) observation(row document.Row, byPhase bool) (o Observation, err error) {
	var phase int
	if o.Group, phase, o.Trial, err = r.locate(row); err != nil {
		return o, err
	}
	g := &r.e.Groups[o.Group]
	if phase == Unknown {
		phase = g.PhaseOf(o.Trial)
	}
	trials, kinds := before(g, phase)
	if byPhase {
		o.Trial += trials
	}
	if p := &g.Phases[phase]; o.Trial > trials+p.Trials() {
		return o, row.At(r.trial).Errorf("phase %s has %d trials, and this is not among them; count from 1 in every phase, or through all of them", p.Name, p.Trials())
	}
	o.Subject, o.Kind, o.Reinforced, o.Response = row.Text(r.subject), Unknown, Unknown, math.NaN()
	types := g.Phases[phase].Types
	if name := row.Text(r.kind); name != "" {
		i, err := findType(types, name)
		if err != nil {
			return o, row.At(r.kind).Errorf("%v (those are the ones in phase %s)", err, g.Phases[phase].Name)
		}
		o.Kind, types = kinds+i, types[i:i+1]
	}
	if text := row.Text(r.reinforced); text != "" {
		i, err := diag.Choose("value", text, []string{"0", "1", "false", "true", "no", "yes"})
		if o.Reinforced = i % 2; err != nil {
			return o, row.At(r.reinforced).Errorf("%v", err)
		}
	}
	if r.time >= 0 {
		if o.Time, err = r.readTime(row, &g.Phases[phase], types); err != nil {
			return o, row.At(r.time).Errorf("%v", err)
		}
	}
	if text := row.Cells[r.response]; !slices.Contains([]string{"", "na", "n/a", "#n/a", "nan", "."}, strings.ToLower(text)) {
		if o.Response, err = document.Number(text); err != nil || math.Abs(o.Response) > MaxResponse {
			return o, row.At(r.response).Errorf("%v", cmp.Or(err, fmt.Errorf("a response is at most %g; change the unit", MaxResponse)))
		}
	}
	return o, nil
}

// MaxResponse is the size of the largest response.
const MaxResponse = 1e5

func findType(types []conditioning.TrialType, name string) (int, error) {
	var names []string
	for _, t := range types {
		names = append(names, t.Name)
	}
	return diag.Choose("trial type", name, names)
}

func (r *reader) readTime(row document.Row, phase *conditioning.Phase, types []conditioning.TrialType) (float64, error) {
	time, err := document.Number(row.Cells[r.time])
	longest := 0.0
	for i := range types {
		seconds, failed := r.e.Longest(phase, &types[i])
		longest, err = max(longest, seconds), cmp.Or(err, failed)
	}
	if err == nil && (time < 0 || time > longest+r.e.Parameters.DT) {
		err = fmt.Errorf("the time cannot be %v, as this trial lasts at most %v s; give seconds since its first stimulus came on", time, longest)
	}
	return time, err
}
