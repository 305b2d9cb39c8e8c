package conditioning

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ashinami/diag"
)

// checkAmbiguities refuses a design that the notation allows, but whose author is likely to have meant another.
func (e *Experiment) checkAmbiguities(path string) error {
	if err := e.checkUS(path); err != nil {
		return err
	}
	if IsTable(path) {
		if err := e.checkSuffixes(path); err != nil {
			return err
		}
	}
	predictors := e.predictors()
	return e.EachType(func(phase *Phase, t *TrialType) error {
		partial := phase.Reinforcement > 0 && phase.Reinforcement < 1
		if partial && t == &phase.Types[0] && !slices.ContainsFunc(phase.Types, func(t TrialType) bool { return t.HasUS() }) {
			return errors.New("reinforcement applies to trials that are written with the US, and this phase has none; write them as in 20A(US)")
		}
		if word := findWord(t.Name); word != "" {
			letters := strings.Join(strings.Split(word, ""), ")(")
			return fmt.Errorf("%s could be one stimulus or %d; write (%[1]s) for one, or (%[3]s) if each letter is one", word, utf8.RuneCountInString(word), letters)
		}
		for _, name := range t.Periods[len(t.Periods)-1].Stimuli {
			if !predictors[name] && (len(t.Periods) > 1 || outcomeName.MatchString(name)) {
				return fmt.Errorf("nothing ever follows (%s), so it could be an outcome or a CS, and these models have one US; write (%s) for that, or probe a CS, as in 1#(%[1]s)", name, e.us)
			}
		}
		return nil
	})
}

// checkUS catches a design that calls its US something else, which would otherwise learn nothing and say nothing.
func (e *Experiment) checkUS(path string) error {
	if e.anyType((*TrialType).HasUS) {
		return nil
	}
	for _, name := range e.Stimuli() {
		if utf8.RuneCountInString(name) > 1 || e.us != "US" {
			return diag.Position{File: path}.Errorf("no trial has the US, (%s); if that is called (%s) here, say so with the key us or with --us %[2]s", e.us, name)
		}
	}
	return nil
}

// checkSuffixes refuses names such as A_1 and A_2, which calmr takes for one stimulus at two saliences.
func (e *Experiment) checkSuffixes(path string) error {
	first := map[string]string{}
	for _, name := range e.Stimuli() {
		stem, _, _ := strings.Cut(name, "_")
		if other, shared := first[stem]; shared {
			return diag.Position{File: path}.Errorf("calmr reads (%s) and (%s) as one stimulus, and here they would be two; give them one name, or names with no underscore", other, name)
		}
		first[stem] = name
	}
	return nil
}

// outcomeName matches names such as BigUS and shock.
var outcomeName = regexp.MustCompile(`(^|[^A-Z])US($|[^A-Z]|[A-Z][a-z])|(?i:shock|food|pellet|sucrose|reward)`)

// predictors returns the stimuli that are surely CSs: those that some trial probes, or follows by the US or a period.
func (e *Experiment) predictors() map[string]bool {
	found := map[string]bool{}
	e.EachType(func(_ *Phase, t *TrialType) error {
		for i, period := range t.Periods {
			last := i == len(t.Periods)-1
			for _, name := range period.Stimuli {
				found[name] = found[name] || !last || period.US || t.Probe && i == 0
			}
		}
		return nil
	})
	return found
}

var (
	// bareLetters matches letters outside brackets as its first group.
	bareLetters = regexp.MustCompile(`\([^)]*\)|@.*|(\pL{2,})`)
	// wordShape matches what no compound looks like: Tone, CS, or a word in kana.
	wordShape = regexp.MustCompile(`\p{Lu}\p{Ll}{2}|^CS|\p{Katakana}{2}|\p{Hiragana}{2}`)
	// innerVowel leaves out the A of a compound such as XAB or BAX.
	innerVowel = regexp.MustCompile(`^(?i)(..+[eiou]|.[eiou].|.a[^b].|..+a[^b])`)
)

// findWord returns letters of a trial type that read as a word, or "". The letters of a compound are usually in the
// order of the alphabet, and otherwise seldom hold a vowel.
func findWord(written string) string {
	for _, match := range bareLetters.FindAllStringSubmatch(written, -1) {
		letters := match[1]
		if wordShape.MatchString(letters) || innerVowel.MatchString(letters) && !slices.IsSorted([]rune(strings.ToLower(letters))) {
			return letters
		}
	}
	return ""
}
