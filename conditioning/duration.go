package conditioning

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// MaxDuration is the longest duration, in seconds.
const MaxDuration = 1e6

// Duration is the time for which a stimulus is on, drawn afresh for each trial.
type Duration struct {
	// Seconds holds one fixed time, or several that are equally likely.
	Seconds []float64
	// Uniform makes two times the ends of a range.
	Uniform bool
}

// ParseDuration reads a fixed interval such as 5, mixed ones such as 15|75, or a variable one such as 15..45.
func ParseDuration(text string) (Duration, error) {
	parts := strings.Split(text, "|")
	var d Duration
	if from, to, isRange := strings.Cut(text, ".."); isRange {
		parts, d.Uniform = []string{from, to}, true
	}
	for _, part := range parts {
		seconds, err := document.Number(strings.TrimSuffix(strings.TrimSpace(part), "s"))
		if err != nil || seconds <= 0 || seconds > MaxDuration {
			return Duration{}, fmt.Errorf("a duration cannot be %s; give seconds above 0 and up to %.0f, as 5, 15|75 or 15..45", diag.Quote(text), MaxDuration)
		}
		d.Seconds = append(d.Seconds, seconds)
	}
	return d, nil
}

// Range returns the shortest and longest times.
func (d Duration) Range() (shortest, longest float64) {
	return slices.Min(d.Seconds), slices.Max(d.Seconds)
}

// Fixed reports whether the duration is the same in every trial.
func (d Duration) Fixed() bool {
	shortest, longest := d.Range()
	return shortest == longest
}

func (d Duration) draw(random *rand.Rand) float64 {
	switch {
	case len(d.Seconds) == 1:
		return d.Seconds[0]
	case d.Uniform:
		return d.Seconds[0] + float64((d.Seconds[1]-d.Seconds[0])*random.Float64())
	}
	return d.Seconds[random.IntN(len(d.Seconds))]
}

// sharesDraw reports whether two durations are one written duration, and so take the same time in a trial.
func (d Duration) sharesDraw(other Duration) bool { return &d.Seconds[0] == &other.Seconds[0] }

// Same reports whether two durations are equal in every trial.
func (d Duration) Same(other Duration) bool {
	return d.sharesDraw(other) || len(d.Seconds) == 1 && slices.Equal(d.Seconds, other.Seconds)
}

// String writes the duration as ParseDuration reads it.
func (d Duration) String() string {
	times := make([]string, len(d.Seconds))
	for i, seconds := range d.Seconds {
		times[i] = fmt.Sprint(seconds)
	}
	if d.Uniform {
		return strings.Join(times, "..")
	}
	return strings.Join(times, "|")
}

// DurationsOf returns the duration of each stimulus in a trial type of a phase.
func (e *Experiment) DurationsOf(phase *Phase, t *TrialType) (found []Duration, err error) {
	for _, name := range t.Stimuli() {
		options := []Duration{t.Durations[name], t.Durations[""], phase.Durations[name], phase.Durations[""], e.Durations[name], e.Durations[""]}
		first := slices.IndexFunc(options, func(d Duration) bool { return len(d.Seconds) > 0 })
		if first < 0 {
			return nil, fmt.Errorf("%s has no duration, which a timed model needs; add it to durations, or use --durations %[1]s=SECONDS", name)
		}
		found = append(found, options[first])
	}
	return found, nil
}

// SetDurations gives durations, written as 5 for every stimulus or as A=5,B=15..45.
func (e *Experiment) SetDurations(text string) error {
	if strings.Contains(text, "=") {
		e.Durations = maps.Clone(e.Durations) // copies of an experiment share the map
	} else {
		e.Durations = map[string]Duration{}
	}
	var set []string
	err := eachSetting(text, func(stimulus, value string) error {
		stimulus, err := e.setDuration(e.Durations, stimulus, value)
		set = append(set, stimulus)
		return err
	})
	if err != nil {
		return err
	}
	for _, stimulus := range set {
		if !e.takesDuration(stimulus) {
			return fmt.Errorf("no trial would take this duration, as %s has one from its phase or trial type; change those", cmp.Or(stimulus, "each stimulus"))
		}
	}
	return nil
}

// setDuration returns the stimulus as the design spells it.
func (e *Experiment) setDuration(durations map[string]Duration, stimulus, text string) (_ string, err error) {
	if stimulus != "" {
		stimulus, err = e.stimulus(stimulus)
		if err != nil {
			return "", err
		}
	}
	durations[stimulus], err = ParseDuration(text)
	return stimulus, err
}

// takesDuration reports whether some trial takes the experiment's duration for a stimulus or, given "", for any.
func (e *Experiment) takesDuration(stimulus string) (taken bool) {
	e.EachType(func(phase *Phase, t *TrialType) error {
		for _, name := range t.Stimuli() {
			overrides := len(t.Durations[name].Seconds) + len(t.Durations[""].Seconds) + len(phase.Durations[name].Seconds) + len(phase.Durations[""].Seconds)
			taken = taken || overrides == 0 && (stimulus == "" || stimulus == name)
		}
		return nil
	})
	return taken
}

// hasDurations reports whether the experiment, a phase or a trial type gives any.
func (e *Experiment) hasDurations() bool {
	found := len(e.Durations) > 0
	e.EachType(func(phase *Phase, t *TrialType) error {
		found = found || len(phase.Durations)+len(t.Durations) > 0
		return nil
	})
	return found
}

// eachSetting calls set for each part of a text such as "A=5,B=10". A text without names, such as "5", has the name "".
func eachSetting(text string, set func(name, value string) error) error {
	if !strings.Contains(text, "=") {
		return set("", text)
	}
	for part := range strings.SplitSeq(text, ",") {
		name, value, named := strings.Cut(part, "=")
		if !named {
			name, value = "", part
		}
		if err := set(strings.Trim(name, " ()"), value); err != nil {
			return err
		}
	}
	return nil
}

// Longest returns the most seconds that a type of trial lasts.
func (e *Experiment) Longest(phase *Phase, t *TrialType) (float64, error) {
	durations, err := e.DurationsOf(phase, t)
	return (&Kind{durations: durations}).Longest(), err
}

// LongestTrial returns the most seconds that any trial lasts. A stimulus without a duration does not count.
func (e *Experiment) LongestTrial() (longest float64) {
	e.EachType(func(phase *Phase, t *TrialType) error {
		seconds, _ := e.Longest(phase, t)
		longest = max(longest, seconds)
		return nil
	})
	return longest
}
