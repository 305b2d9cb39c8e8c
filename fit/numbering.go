package fit

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// A table may count its trials through the whole experiment, from 1 in each phase, or from 1 in each session. With
// rows left out, more than one of those can fit it. So each is tried, and the table is read only if they agree.

// counting is where trials start again from 1.
type counting struct{ byPhase, bySession bool }

// undetermined marks a way of counting that the table allows, but that does not fix every trial's number.
type undetermined struct{ error }

func (u undetermined) Unwrap() error { return u.error }

// numberTrials returns each record's trial, counted through all phases.
func (r *reader) numberTrials(records []record) ([]int, error) {
	through, fault := r.count(records, counting{})
	if fault == nil && unbroken(records) {
		return through, nil
	}
	var readings [][]int
	if fault == nil {
		readings = append(readings, through)
	}
	if r.phase != absent {
		trials, err := r.count(records, counting{byPhase: true})
		if err == nil {
			readings = append(readings, trials)
		}
		fault = err
	}
	if r.session != absent {
		trials, err := r.count(records, counting{byPhase: r.phase != absent, bySession: true})
		if err != nil && !errors.As(err, new(undetermined)) && r.phase != absent { // a session may span phases
			trials, err = r.count(records, counting{bySession: true})
		}
		if errors.As(err, new(undetermined)) {
			return nil, err
		}
		if err == nil {
			readings = append(readings, trials)
		}
		fault = err
	}
	if readings == nil {
		return nil, fault
	}
	for i, row := range records {
		for _, other := range readings[1:] {
			if other[i] != readings[0][i] {
				return nil, row.At(r.trial).Errorf("this could be trial %d or trial %d of the experiment, as the count may or may not start again; count through all trials, and remove the columns phase and session",
					readings[0][i], other[i])
			}
		}
	}
	return readings[0], nil
}

// unbroken reports whether each group's trials run from 1 without a gap. Counts that started again would give that
// only if just the right rows were left out, which is not plausible from ten trials on.
func unbroken(records []record) bool {
	seen, last := map[[2]int]string{}, map[int]int{} // the session of each trial
	for _, row := range records {
		trial := [2]int{row.group, row.trial}
		session, repeated := seen[trial]
		if repeated && session != row.session || !repeated && row.trial == 1 && !isFirstSession(row.session, nil) {
			return false
		}
		seen[trial] = row.session
		last[row.group] = max(last[row.group], row.trial)
	}
	total := 0
	for _, trial := range last {
		total += trial
	}
	return total == len(seen) && total >= 10*len(last)
}

// stretch is the trials within which a count runs on: a group's, or those of one of its phases.
type stretch struct {
	group, phase int // the phase is Unknown for a whole group
}

// sessionRanges has the first and last trial that are written for each session.
type sessionRanges map[string][2]int

func (s sessionRanges) add(row *record) {
	span, seen := s[row.session]
	if !seen {
		span[0] = row.trial
	}
	s[row.session] = [2]int{min(span[0], row.trial), max(span[1], row.trial)}
}

// overlap reports whether a session's numbers do not all follow the one's before, so that one count cannot run through.
func (s sessionRanges) overlap() bool {
	labels := slices.Collect(maps.Keys(s))
	if sortSessions(labels) != nil {
		slices.SortFunc(labels, func(a, b string) int { return s[a][0] - s[b][0] })
	}
	for i := 1; i < len(labels); i++ {
		if s[labels[i]][0] <= s[labels[i-1]][1] {
			return true
		}
	}
	return false
}

// count numbers the records in one way, or says why they cannot be counted so.
func (r *reader) count(records []record, way counting) ([]int, error) {
	type subjectStretch struct {
		stretch
		subject string
	}
	locate := func(row *record) subjectStretch {
		if way.byPhase {
			return subjectStretch{stretch{row.group, row.phase}, row.subject}
		}
		return subjectStretch{stretch{row.group, Unknown}, row.subject}
	}
	own := map[subjectStretch]sessionRanges{}
	pooled := map[stretch]sessionRanges{}
	for i := 0; i < len(records) && r.session != absent; i++ {
		at := locate(&records[i])
		if own[at] == nil {
			own[at] = sessionRanges{}
		}
		if pooled[at.stretch] == nil {
			pooled[at.stretch] = sessionRanges{}
		}
		own[at].add(&records[i])
		pooled[at.stretch].add(&records[i])
	}

	trials := make([]int, len(records))
	starts := map[subjectStretch]map[string]int{}
	for i := range records {
		row := &records[i]
		at, g := locate(row), &r.e.Groups[row.group]
		trials[i] = row.trial
		length := g.Trials()
		if way.byPhase {
			earlier, _ := before(g, row.phase)
			trials[i] += earlier
			length = g.Phases[row.phase].Trials()
		}
		if _, checked := starts[at]; !checked && r.session != absent {
			var err error
			if way.bySession {
				starts[at], err = sessionStarts(own[at], pooled[at.stretch], length, pooled[stretch{at.group, at.phase - 1}])
			} else if own[at].overlap() {
				err = errors.New("the sessions share trial numbers")
			} else {
				starts[at] = nil // the count runs on
			}
			if unknown, is := errors.AsType[undetermined](err); is {
				return nil, undetermined{row.At(r.session).Errorf("%v", unknown)}
			} else if err != nil {
				return nil, row.At(r.session).Errorf("%v", err)
			}
		}
		trials[i] += starts[at][row.session]
		if trials[i] > g.Trials() || row.phase != Unknown && g.PhaseOf(trials[i]) != row.phase {
			p := &g.Phases[max(row.phase, 0)]
			return nil, row.At(r.trial).Errorf("phase %s has %d trials, and this is not among them; count from 1 in every phase, or through all of them", p.Name, p.Trials())
		}
	}
	return trials, nil
}

// sessionStarts returns how many trials of a stretch come before each session. A session has at least as many trials
// as its last row says, so the lengths are known just when those add up to the stretch's. A subject whose own rows do
// not show that takes the lengths from all subjects' rows. Previous has the sessions of the phase before, if any.
func sessionStarts(own, pooled sessionRanges, length int, previous sessionRanges) (map[string]int, error) {
	total := func(sessions sessionRanges) (sum int) {
		for _, span := range sessions {
			sum += span[1]
		}
		return sum
	}
	sessions := own
	if total(own) != length {
		sessions = pooled
	}
	labels := slices.Sorted(maps.Keys(sessions))
	switch sum := total(sessions); {
	case sum > length:
		return nil, fmt.Errorf("the sessions have %d trials between them, and the design has %d there; correct one of them", sum, length)
	case sum < length && (len(labels) > 1 || !isFirstSession(labels[0], previous)):
		return nil, undetermined{fmt.Errorf("the sessions show %d of the design's %d trials, so it is not known where each starts; give the last trial of every session a row, with an empty response if need be, or remove this column if the trials count through all sessions", sum, length)}
	}
	if err := sortSessions(labels); err != nil {
		return nil, undetermined{err}
	}
	starts, start := map[string]int{}, 0
	for _, label := range labels {
		starts[label] = start
		start += sessions[label][1]
	}
	return starts, nil
}

var (
	digits  = regexp.MustCompile(`\d+`)
	isoDate = regexp.MustCompile(`^\d{4}[-/.]\d+[-/.]\d+`)
)

func numbersIn(label string) (numbers []int) {
	if number, err := document.Number(label); err == nil && number == math.Trunc(number) { // pandas may write 2 as 2.0
		return []int{int(number)}
	}
	for _, text := range digits.FindAllString(label, -1) {
		number, _ := strconv.Atoi(text) // one that is too large reads as the largest
		numbers = append(numbers, number)
	}
	return numbers
}

// isFirstSession reports whether nothing suggests that a session had others before it in its stretch.
func isFirstSession(label string, previous sessionRanges) bool {
	numbers := numbersIn(label)
	if len(numbers) != 1 || numbers[0] <= 1 {
		return true
	}
	for other := range previous {
		if slices.Equal(numbersIn(other), []int{numbers[0] - 1}) {
			return true
		}
	}
	return false
}

// sortSessions orders labels such as 2, day 10 or 2027-01-04 by their numbers.
func sortSessions(labels []string) error {
	slices.SortFunc(labels, func(a, b string) int { return slices.Compare(numbersIn(a), numbersIn(b)) })
	for i := 1; i < len(labels); i++ {
		a, b := labels[i-1], labels[i]
		alike := diag.Alike(digits.ReplaceAllString(a, "0"), digits.ReplaceAllString(b, "0"))
		ordered := len(numbersIn(a)) == 1 || isoDate.MatchString(a)
		if !alike || !ordered || slices.Equal(numbersIn(a), numbersIn(b)) {
			return fmt.Errorf("it is not clear whether session %s or %s came first; number the sessions", diag.Quote(a), diag.Quote(b))
		}
	}
	return nil
}
