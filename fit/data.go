package fit

import (
	"cmp"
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
	// Durations has the seconds for which stimuli were on, where the design leaves that to chance.
	Durations map[Presentation]float64
	// Unused lists the table's columns that the fit does not read.
	Unused []string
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

// Presentation is a stimulus in one subject's trial. With no stimulus named, it is the trial's longest.
type Presentation struct {
	Group    int
	Subject  string
	Trial    int
	Stimulus string
}

// Unknown stands for what the data do not say.
const Unknown = -1

// MaxResponse is the size of the largest response.
const MaxResponse = 1e5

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
	columns, err := findColumns(table, e, cmp.Or(column, "response"))
	if err != nil {
		return nil, err
	}
	r := &reader{columns: columns, e: e, header: table.Header, types: map[typeQuery]typeMatch{}}
	records, err := r.records(table.Rows)
	if err != nil {
		return nil, err
	}
	trials, err := r.numberTrials(records)
	if err != nil {
		return nil, err
	}
	r.writesUS = r.anyWritesUS(records)
	data := &Data{Timed: r.time != absent, Unused: r.unused}
	firstRows := map[moment]*record{}
	for i := range records {
		row := &records[i]
		o, err := r.observation(row, trials[i], data)
		if err != nil {
			return nil, err
		}
		at := moment{o.Group, o.Trial, o.Subject, o.Time}
		if first := firstRows[at]; first == nil || math.IsNaN(o.Response) {
			data.Observations = append(data.Observations, o)
		} else if err := r.checkRepeat(first.Row, row.Row); err != nil {
			return nil, err
		}
		if firstRows[at] == nil && !math.IsNaN(o.Response) {
			firstRows[at] = row
		}
	}
	return data, r.checkTimeUnit(data)
}

type reader struct {
	columns
	e        *conditioning.Experiment
	header   document.Row
	types    map[typeQuery]typeMatch // those that have been looked up
	writesUS bool                    // in the column of types
}

// record is a row, with the cells that say where in the experiment it belongs.
type record struct {
	document.Row
	group, phase     int // the phase may be Unknown
	trial            int // as it is written
	subject, session string
}

// moment is what one response is of.
type moment struct {
	group, trial int
	subject      string
	time         float64
}

// missingMarks are how R, pandas, SPSS, spreadsheets and people write that there is no value.
var missingMarks = []string{"", "na", "<na>", "n/a", "#n/a", "nan", "none", "null", "missing", ".", "-", "--", "?"}

// value returns a row's cell, or "" if the column is absent or the value missing.
func value(row document.Row, column int) string {
	text := row.Text(column)
	if slices.Contains(missingMarks, strings.ToLower(document.Plain(text))) {
		return ""
	}
	return text
}

// records leaves out rows with neither a trial nor a response, which logging programs write between trials.
func (r *reader) records(rows []document.Row) ([]record, error) {
	var groups []string
	phases := make([][]string, len(r.e.Groups))
	for g, group := range r.e.Groups {
		groups = append(groups, group.Name)
		for _, phase := range group.Phases {
			phases[g] = append(phases[g], phase.Name)
		}
	}
	named := slices.ContainsFunc(rows, func(row document.Row) bool { return row.Text(r.subject) != "" })
	records := make([]record, 0, len(rows))
	for _, row := range rows {
		if value(row, r.trial) == "" && value(row, r.response) == "" {
			continue
		}
		found := record{Row: row, phase: Unknown, subject: row.Text(r.subject), session: row.Text(r.session)}
		var err error
		if r.group != absent {
			found.group, err = diag.Choose("group", row.Text(r.group), groups)
			if err != nil {
				return nil, row.At(r.group).Errorf("%v", err)
			}
		}
		if r.phase != absent {
			found.phase, err = diag.Choose("phase", row.Text(r.phase), phases[found.group])
			if err != nil {
				return nil, row.At(r.phase).Errorf("%v", err)
			}
		}
		if named && found.subject == "" {
			return nil, row.At(r.subject).Errorf("this row has no subject, and others have; name the subject in every row")
		}
		if err := document.CheckName(found.subject); named && err != nil {
			return nil, row.At(r.subject).Errorf("%v", err)
		}
		g := &r.e.Groups[found.group]
		number, _ := document.Number(row.Cells[r.trial])
		if number != math.Trunc(number) || number < 1 || number > float64(g.Trials()) {
			return nil, row.At(r.trial).Errorf("the trial cannot be %s; group %s has trials 1 to %d", diag.Quote(row.Cells[r.trial]), g.Name, g.Trials())
		}
		found.trial = int(number)
		records = append(records, found)
	}
	return records, nil
}

// before counts a group's trials and trial types in the phases before one.
func before(g *conditioning.Group, phase int) (trials, kinds int) {
	for _, p := range g.Phases[:phase] {
		trials, kinds = trials+p.Trials(), kinds+len(p.Types)
	}
	return trials, kinds
}

// observation reads a row of a trial, which counts through all phases. It adds any duration to the data.
func (r *reader) observation(row *record, trial int, data *Data) (Observation, error) {
	o := Observation{Group: row.group, Subject: row.subject, Trial: trial, Kind: Unknown, Response: math.NaN()}
	g := &r.e.Groups[o.Group]
	place := g.PhaseOf(trial)
	phase := &g.Phases[place]
	match, err := r.trialType(row.Row, phase)
	if err != nil {
		return o, err
	}
	o.Reinforced = match.reinforced
	types := phase.Types
	if match.index != Unknown {
		_, kinds := before(g, place)
		o.Kind, types = kinds+match.index, types[match.index:match.index+1]
	}
	if text := value(row.Row, r.response); text != "" {
		o.Response, err = document.Number(text)
		if err != nil {
			return o, row.At(r.response).Errorf("%v", err)
		}
		if math.Abs(o.Response) > MaxResponse {
			return o, row.At(r.response).Errorf("a response is at most %g; change the unit", MaxResponse)
		}
	}
	if value(row.Row, r.duration) != "" {
		if err := r.readDuration(row.Row, o, phase, types, data); err != nil {
			return o, row.At(r.duration).Errorf("%v", err)
		}
	}
	if r.time != absent && (!math.IsNaN(o.Response) || value(row.Row, r.time) != "") {
		o.Time, err = r.readTime(row.Row, phase, types)
		if err != nil {
			return o, row.At(r.time).Errorf("%v", err)
		}
	}
	return o, nil
}

// checkRepeat allows a second row for a response only as learn writes them: the same value, for another stimulus.
func (r *reader) checkRepeat(first, second document.Row) error {
	same := func(column int) bool { return first.Text(column) == second.Text(column) }
	if same(r.response) && !(same(r.stimulus) && same(r.timer)) {
		return nil
	}
	var apart []string
	for column, heading := range r.header.Cells {
		if !same(column) && slices.Contains(r.unused, heading) {
			apart = append(apart, diag.Quote(heading))
		}
	}
	remedy := "remove one, or tell them apart in a column subject, session or time"
	if apart != nil {
		remedy = "if " + strings.Join(apart, " or ") + " tells them apart, rename that column to subject, session or time"
	}
	return second.At(r.trial).Errorf("this is a second response for the trial on line %d; %s", first.At(r.trial).Line, remedy)
}
