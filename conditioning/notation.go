package conditioning

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// ParseTrialType reads one type of trial, such as AB(US), in the experiment's notation.
func (e *Experiment) ParseTrialType(text string) (TrialType, error) {
	types, _, err := parseTrials(text, e.us)
	if err != nil {
		return TrialType{}, err
	}
	if len(types) != 1 || types[0].Count != 1 {
		return TrialType{}, fmt.Errorf("%s is not one trial; write one such as AB(US)", diag.Quote(text))
	}
	return types[0], nil
}

// parseTrials reads one cell of a design, such as "!4A(US)/2AB/1#B@30".
func parseTrials(text, us string) (types []TrialType, shuffled bool, err error) {
	s := &scanner{text: []rune(document.Plain(text)), us: us}
	if strings.TrimSpace(string(s.text)) == "" {
		return nil, false, nil
	}
	if plainWord.MatchString(string(s.text)) {
		return nil, false, fmt.Errorf("%s reads as a word, not as trials; remove it, or give it a count if each letter is a stimulus", diag.Quote(text))
	}
	for first := true; first || s.take('/'); first = false {
		if strings.HasPrefix(string(s.text[s.at:min(s.at+5, len(s.text))]), "rand/") { // as PALMS asks for a shuffle
			s.at, s.shuffled = s.at+len("rand/"), true
		}
		t, err := s.trialType()
		if err == nil && s.peek() != '/' && s.peek() != end {
			err = fmt.Errorf("%q cannot follow; separate trial types with /, and put a longer name in brackets, as (A1)", s.peek())
		}
		if err != nil {
			return nil, false, fmt.Errorf("at character %d of %s: %w", s.at+1, diag.Quote(text), err)
		}
		types = append(types, t)
	}
	return types, s.shuffled, nil
}

const end = -1

var plainWord = regexp.MustCompile(`^(?:[A-Za-z ]*[a-z][a-z][A-Za-z ]*|[nN]/[aA])$`)

type scanner struct {
	text []rune
	at   int
	us   string
	// As in calmr, a ! counts anywhere in the cell, and a # anywhere in its trial type.
	shuffled, probe bool
}

// peek skips space and marks, and returns the next character.
func (s *scanner) peek() rune {
	for ; s.at < len(s.text); s.at++ {
		switch r := s.text[s.at]; {
		case r == '!':
			s.shuffled = true
		case r == '#':
			s.probe = true
		case !unicode.IsSpace(r):
			return r
		}
	}
	return end
}

func (s *scanner) take(r rune) bool {
	found := s.peek() == r
	if found {
		s.at++
	}
	return found
}

// until consumes and returns the text before the first character that stops it.
func (s *scanner) until(stop func(rune) bool) string {
	start := s.at
	for s.at < len(s.text) && !stop(s.text[s.at]) {
		s.at++
	}
	return string(s.text[start:s.at])
}

func (s *scanner) trialType() (t TrialType, err error) {
	t.Count, s.probe = 1, false
	s.peek()
	if digits := s.until(func(r rune) bool { return r < '0' || r > '9' }); digits != "" {
		t.Count, err = strconv.Atoi(digits)
		if err != nil || t.Count < 1 || t.Count > MaxTrials {
			return t, fmt.Errorf("a count is from 1 to %d", MaxTrials)
		}
	}
	for {
		period, err := s.period(&t.Name)
		if err != nil {
			return t, err
		}
		t.Periods = append(t.Periods, period)
		if !s.take('>') {
			break
		}
		t.Name += ">"
		if len(t.Periods) == MaxPeriods {
			return t, fmt.Errorf("a trial has at most %d periods", MaxPeriods)
		}
	}
	if s.take('-') {
		t.Name += "-"
		if t.HasUS() {
			return t, errors.New("- means no US, but the trial has one; remove one of them")
		}
	}
	if s.take('@') {
		text := strings.Join(strings.Fields(s.until(func(r rune) bool { return strings.ContainsRune("/!#", r) })), " ")
		t.Name, t.Durations = t.Name+"@"+text, map[string]Duration{}
		err = eachSetting(text, func(name, value string) (err error) {
			if name != "" && !slices.Contains(t.Stimuli(), name) {
				return fmt.Errorf("%s is not in this trial; name one that is", diag.Quote(name))
			}
			if _, twice := t.Durations[name]; twice {
				return errors.New("a stimulus has two durations; give one, or write 15|75 for a mix")
			}
			t.Durations[name], err = ParseDuration(value)
			return err
		})
	}
	s.peek()
	if s.probe {
		t.Probe, t.Name = true, "#"+t.Name
	}
	return t, err
}

// period reads stimuli that are on together, and adds them to the trial's name.
func (s *scanner) period(written *string) (p Period, err error) {
	for {
		var name string
		switch r := s.peek(); {
		case r == '(':
			name, err = s.bracketed()
			if err != nil {
				return p, err
			}
			*written += "(" + name + ")"
		case r == 'U' && s.at+1 < len(s.text) && s.text[s.at+1] == 'S':
			return p, errors.New("US without brackets would be two stimuli; write (US), or (U)(S) if that is meant")
		case r == '+':
			s.at++
			name, *written = s.us, *written+"+"
		case unicode.IsLetter(r):
			s.at++
			name = string(r)
			*written += string(r)
		case len(p.Stimuli) == 0 && !p.US:
			return p, errors.New("a stimulus is missing; write a letter or a name in brackets, as in 10A(US)")
		default:
			return p, nil
		}
		isUS := name == s.us || len(name) > 1 && strings.EqualFold(name, s.us)
		switch {
		case isUS && p.US || slices.Contains(p.Stimuli, name):
			return p, fmt.Errorf("%s is there twice; name each stimulus once, and put a longer name in brackets", name)
		case isUS:
			p.US = true
		case len(p.Stimuli) == MaxStimuli:
			return p, fmt.Errorf("a trial has at most %d stimuli", MaxStimuli)
		case len(name) > 2 && anotherUS.MatchString(name):
			return p, fmt.Errorf("these models have one US, and (%s) looks like another; write (%s), or rename it if it is a CS", name, s.us)
		default:
			p.Stimuli = append(p.Stimuli, name)
		}
		if strings.HasSuffix(*written, "+") {
			return p, nil
		}
	}
}

var anotherUS = regexp.MustCompile(`^US([_\d].*|[a-z])$`)

func (s *scanner) bracketed() (string, error) {
	open := s.at
	s.at++
	name := strings.TrimSpace(s.until(func(r rune) bool { return strings.ContainsRune("()/>", r) || unicode.IsControl(r) }))
	if !s.take(')') || name == "" {
		s.at = open
		return "", errors.New("this bracket is empty or never closed; write a name and ), as in (US)")
	}
	return name, document.CheckName(name)
}
