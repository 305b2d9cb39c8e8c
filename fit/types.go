package fit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
	"example.com/ashinami/internal/prose"
)

// typeQuery is what a row says of its trial.
type typeQuery struct {
	phase      *conditioning.Phase
	text       string
	csOnly     bool // the text names the stimuli, and says nothing of the US or of probing
	reinforced int
}

// typeMatch is a trial's place among its phase's types, and whether the US came. Either may be Unknown.
type typeMatch struct{ index, reinforced int }

// typeColumn is the one that says what each trial was.
func (c columns) typeColumn() int {
	if c.kind == absent && !c.byStimulus {
		return c.stimulus
	}
	return c.kind
}

// anyWritesUS reports whether the type of some row's trial is written with the US.
func (r *reader) anyWritesUS(records []record) bool {
	tried := map[string]bool{"": true}
	for _, row := range records {
		if text := value(row.Row, r.typeColumn()); !tried[text] {
			tried[text] = true
			if t := r.parseType(text); t.HasUS() {
				return true
			}
		}
	}
	return false
}

// trialType reads what a row's trial was.
func (r *reader) trialType(row document.Row, phase *conditioning.Phase) (typeMatch, error) {
	column := r.typeColumn()
	query := typeQuery{phase: phase, text: value(row, column), csOnly: column != r.kind, reinforced: Unknown}
	if text := value(row, r.reinforced); text != "" {
		i, err := diag.Choose("value", text, []string{"0", "1", "0.0", "1.0", "false", "true", "f", "t", "no", "yes", "n", "y"})
		if err != nil {
			return typeMatch{}, row.At(r.reinforced).Errorf("%v", err)
		}
		query.reinforced = i % 2
	}
	match, known := r.types[query]
	if !known {
		var err error
		match, err = r.findType(query)
		if err != nil {
			return match, row.At(max(column, 0)).Errorf("%v", err)
		}
		r.types[query] = match
	}
	return match, nil
}

// findType compares trials by their meaning and not their spelling, so A(US) is A+.
func (r *reader) findType(q typeQuery) (typeMatch, error) {
	match, types := typeMatch{Unknown, q.reinforced}, q.phase.Types
	if q.text == "" {
		if q.reinforced == 1 && !slices.ContainsFunc(types, func(t conditioning.TrialType) bool { return t.HasUS() }) {
			return match, fmt.Errorf("this trial is reinforced, and no trial of phase %s has the US; correct the design, or the trial's number", q.phase.Name)
		}
		return match, nil
	}
	var names []string
	for _, t := range types {
		names = append(names, t.Name)
	}
	named, unknown := diag.Choose("trial type", q.text, names)
	seen := types[named]
	if unknown != nil {
		seen = r.parseType(q.text)
	}
	// A bare A says that the US did not come only in a table that writes it where it did.
	withoutUS := !seen.HasUS() && (strings.HasSuffix(strings.Split(seen.Name, "@")[0], "-") || r.writesUS && q.reinforced == Unknown)
	if withoutUS && q.reinforced == 1 {
		return match, fmt.Errorf("%s has no US, and this trial is reinforced; correct one of them", diag.Quote(q.text))
	}
	if withoutUS {
		match.reinforced = 0
	}

	candidates := filter(types, func(t conditioning.TrialType) bool { return describes(seen, t) })
	if seen.HasUS() || q.reinforced == 1 {
		candidates = filter(candidates, func(t conditioning.TrialType) bool { return t.HasUS() })
	}
	if len(candidates) == 0 {
		if unknown == nil {
			unknown = fmt.Errorf("this trial is reinforced, and the design's %s has no US; correct one of them", seen.Name)
		}
		return match, fmt.Errorf("%w (those are the ones in phase %s)", unknown, q.phase.Name)
	}
	if !q.csOnly || seen.HasUS() || withoutUS {
		candidates = prefer(candidates, func(t conditioning.TrialType) bool { return t.Name == seen.Name })
		candidates = prefer(candidates, func(t conditioning.TrialType) bool { return t.HasUS() == seen.HasUS() })
		candidates = prefer(candidates, func(t conditioning.TrialType) bool { return t.Probe == seen.Probe })
	}
	var distinct []string
	for _, t := range candidates {
		if !slices.Contains(distinct, t.Name) {
			distinct = append(distinct, t.Name)
		}
	}
	switch {
	case len(distinct) == 1:
		match.index = slices.Index(names, distinct[0])
	case !q.csOnly:
		return match, fmt.Errorf("%s fits the design's %s; write it as the design does", diag.Quote(q.text), prose.List(distinct))
	}
	return match, nil
}

// parseType reads a trial in the design's notation, or the bare name of a stimulus. Any other text describes no trial.
func (r *reader) parseType(text string) conditioning.TrialType {
	name := strings.TrimRight(text, "+-")
	if stimuli := r.e.Stimuli(); !strings.Contains(name, "(") {
		if i, err := diag.Choose("stimulus", name, stimuli); err == nil {
			text = "(" + stimuli[i] + ")" + text[len(name):]
		}
	}
	t, _ := r.e.ParseTrialType(text)
	return t
}

// describes reports whether a trial as it was logged can be of a type. A log need not mark probes or give durations.
func describes(logged, t conditioning.TrialType) bool {
	sameTimes := func(a, b conditioning.Duration) bool { return a.String() == b.String() }
	return logged.Periods != nil && slices.EqualFunc(stimuliByPeriod(logged), stimuliByPeriod(t), slices.Equal) &&
		(t.Probe || !logged.Probe) && (logged.Durations == nil || maps.EqualFunc(logged.Durations, t.Durations, sameTimes))
}

func stimuliByPeriod(t conditioning.TrialType) (periods [][]string) {
	for _, period := range t.Periods {
		if len(period.Stimuli) > 0 {
			periods = append(periods, slices.Sorted(slices.Values(period.Stimuli)))
		}
	}
	return periods
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// prefer is filter, unless that would leave nothing.
func prefer[T any](items []T, keep func(T) bool) []T {
	if kept := filter(items, keep); len(kept) > 0 {
		return kept
	}
	return items
}
