package fit

import (
	"cmp"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// absent is the place of a column that a table does not have.
const absent = -1

// columns has the place of each column in a table of data.
type columns struct {
	group, subject, phase, session, trial int
	kind, reinforced, stimulus, timer     int
	time, duration, response              int
	timeUnit, durationUnit                timeUnit
	// byStimulus is true for a table with a row for each stimulus, as learn writes. In any other, the column stimulus
	// says what the trial was.
	byStimulus bool
	unused     []string
}

func findColumns(table document.Table, e *conditioning.Experiment, response string) (c columns, err error) {
	c.response, err = table.Column(response)
	if err != nil {
		return c, err
	}
	used := []int{c.response}
	use := func(place int, fault error) int {
		err = cmp.Or(err, fault)
		if place == c.response {
			return absent
		}
		used = append(used, place)
		return place
	}
	find := func(name string) int { return use(table.Column(name)) }
	findTime := func(name string) (int, timeUnit) {
		place, unit, fault := findTimeColumn(table, name)
		return use(place, fault), unit
	}
	c.group = find("group")
	c.subject = find("subject")
	c.phase = find("phase")
	c.trial = find("trial")
	c.kind = find("trial_type")
	c.reinforced = find("reinforced")
	c.stimulus = find("stimulus")
	c.timer = find("timer")
	c.session = find("session")
	if c.session == absent {
		c.session = find("day")
	}
	c.time, c.timeUnit = findTime("time")
	c.duration = absent
	if e.Model.Timed {
		c.duration, c.durationUnit = findTime("duration")
	}
	header := table.Header
	c.byStimulus = slices.Contains(header.Cells, "present") || slices.Contains(header.Cells, "psi")
	for place, heading := range header.Cells {
		if !slices.Contains(used, place) {
			c.unused = append(c.unused, strings.ToValidUTF8(heading, "?"))
		}
	}
	switch headings := diag.Quote(strings.Join(header.Cells, ", ")); {
	case err != nil:
		return c, err
	case c.trial == absent:
		return c, header.At(0).Errorf("there is no column trial among %s; give each response a row, with its trial's number", headings)
	case c.response == absent:
		return c, header.At(0).Errorf("there is no column %s among %s; name the one with the responses, as in --response NAME", diag.Quote(response), headings)
	case c.group == absent && len(e.Groups) > 1:
		return c, header.At(0).Errorf("the experiment has %d groups, and there is no column group; add one", len(e.Groups))
	case c.time != absent && !e.Model.Timed:
		return c, header.At(c.time).Errorf("model %s has no time within a trial; fit %s, or remove this column", e.Model, conditioning.DefaultTimed())
	}
	return c, nil
}
