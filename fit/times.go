package fit

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// timeUnit is the seconds in a column's unit, or 0 if its heading gives none.
type timeUnit float64

var timeUnits = map[string]timeUnit{
	"us": 1e-6, "µs": 1e-6, "μs": 1e-6, "usec": 1e-6, "microsecond": 1e-6,
	"ms": 1e-3, "msec": 1e-3, "millisecond": 1e-3, "ミリ秒": 1e-3,
	"s": 1, "sec": 1, "second": 1, "秒": 1,
	"min": 60, "minute": 60, "分": 60,
	"h": 3600, "hr": 3600, "hour": 3600,
}

// findUnit also takes a plural, such as mins.
func findUnit(name string) timeUnit {
	unit := timeUnits[name]
	if singular, plural := strings.CutSuffix(name, "s"); unit == 0 && plural && len(singular) > 1 {
		return timeUnits[singular]
	}
	return unit
}

// findTimeColumn finds a heading such as time, time (min), time [ms], time_ms or R's time..s.
func findTimeColumn(table document.Table, name string) (int, timeUnit, error) {
	pattern := regexp.MustCompile(`^` + name + `[ _.,/-]*([(\[])? *(?:in[ _])?(.*?)[ .)\]]*$`)
	split := func(heading string) (unit string, matches bool) {
		parts := pattern.FindStringSubmatch(strings.ToLower(document.Plain(heading)))
		if parts == nil {
			return "", false
		}
		bracketed, unit := parts[1] != "", parts[2]
		return unit, bracketed || unit == "" || findUnit(unit) != 0 && !strings.EqualFold(heading, name+"s")
	}
	place, err := table.ColumnWhere(name, func(heading string) bool {
		_, matches := split(heading)
		return matches
	})
	if place == absent || err != nil {
		return place, 0, err
	}
	unit, _ := split(table.Header.Cells[place])
	if unit != "" && findUnit(unit) == 0 {
		return place, 0, table.Header.At(place).Errorf("%s is not a unit of time that is known here; write %s (ms), (s), (min) or (h)", diag.Quote(unit), name)
	}
	return place, findUnit(unit), nil
}

// seconds reads a time. It rounds to nanoseconds, so that 0.2 min is 12 s exactly.
func (u timeUnit) seconds(text string) (float64, error) {
	number, err := document.Number(text)
	if u == 0 || u == 1 {
		return number, err
	}
	return math.Round(number*float64(u)*1e9) / 1e9, err
}

// readTime reads the time within a trial of one of some types.
func (r *reader) readTime(row document.Row, phase *conditioning.Phase, types []conditioning.TrialType) (float64, error) {
	time, err := r.timeUnit.seconds(row.Cells[r.time])
	longest := 0.0
	for i := range types {
		seconds, failed := r.e.Longest(phase, &types[i])
		longest = max(longest, seconds)
		err = cmp.Or(err, failed)
	}
	if err == nil && (time < 0 || time > longest*(1+durationTolerance)) {
		err = fmt.Errorf("the time cannot be %v s, as this trial lasts at most %v s; count from when its first stimulus came on, and give any other unit in the heading, as in time (ms)", time, longest)
	}
	return time, err
}

// durationTolerance is how far, as a share, a logged time may be from the design's.
const durationTolerance = 0.02

// checkTimeUnit refuses times with no unit that could be minutes: so read, every one is still within its trial.
func (r *reader) checkTimeUnit(data *Data) error {
	if r.time == absent || r.timeUnit != 0 {
		return nil
	}
	latest, longest := 0.0, r.e.LongestTrial()
	for _, o := range data.Observations {
		latest = max(latest, o.Time)
	}
	if latest > 0 && 60*latest <= longest*(1+durationTolerance) {
		return r.header.At(r.time).Errorf("the times end at %v, and trials last up to %v s, so they may not be seconds; give the unit, as in time (s) or time (min)", latest, longest)
	}
	return nil
}

// longestTrial returns the most seconds that any trial lasts.
// readDuration checks a row's duration against the design, and keeps it if the design leaves it to chance. The trial
// is of one of the types.
func (r *reader) readDuration(row document.Row, o Observation, phase *conditioning.Phase, types []conditioning.TrialType, data *Data) error {
	seconds, err := r.durationUnit.seconds(row.Cells[r.duration])
	if err != nil {
		return err
	}
	at := Presentation{o.Group, o.Subject, o.Trial, ""}
	if r.byStimulus {
		at.Stimulus = row.Text(r.stimulus)
	}
	possible, fixed := false, true
	for i := range types {
		durations, err := r.e.DurationsOf(phase, &types[i])
		if err != nil {
			return err
		}
		for s, name := range types[i].Stimuli() {
			if at.Stimulus == "" || at.Stimulus == name {
				shortest, longest := durations[s].Range()
				possible = possible || seconds >= shortest*(1-durationTolerance) && seconds <= longest*(1+durationTolerance)
				fixed = fixed && durations[s].Fixed()
			}
		}
	}
	if !possible {
		return fmt.Errorf("no stimulus lasts %v s in this trial of phase %s; correct the design's durations, or rename this column if it is not the stimulus's", seconds, phase.Name)
	}
	if earlier, given := data.Durations[at]; given && earlier != seconds {
		return fmt.Errorf("an earlier row gives this trial a duration of %v s; make them agree", earlier)
	}
	if !fixed {
		if data.Durations == nil {
			data.Durations = map[Presentation]float64{}
		}
		data.Durations[at] = seconds
	}
	return nil
}
