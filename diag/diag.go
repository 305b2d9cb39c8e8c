// Package diag describes a fault in a user's input: where it is, what is wrong and what to do about it.
package diag

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Position is a place in a file. Lines and columns count from 1; 0 means unknown.
type Position struct {
	File         string
	Line, Column int
}

// String gives file:line:column, less the parts that are unknown.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Errorf returns an *Error at this position. By convention the message reads "cause; remedy".
func (p Position) Errorf(format string, args ...any) error {
	return &Error{p, fmt.Sprintf(format, args...)}
}

// Error is a fault at a position.
type Error struct {
	Position Position
	Message  string
}

func (e *Error) Error() string {
	if where := e.Position.String(); where != "" {
		return where + ": " + e.Message
	}
	return e.Message
}

// Choose finds word among the choices, which are each a kind of thing such as "mode". Letter case matters only
// where it tells two choices apart. The error suggests the nearest spelling.
func Choose(kind, word string, choices []string) (int, error) {
	if i := slices.Index(choices, word); i >= 0 {
		return i, nil
	}
	alike := func(choice string) bool { return Alike(choice, word) }
	if i := slices.IndexFunc(choices, alike); i >= 0 && !slices.ContainsFunc(choices[i+1:], alike) {
		return i, nil
	}
	if !utf8.ValidString(word) {
		return 0, fmt.Errorf("%s is not UTF-8; save the file as UTF-8 text", Quote(word))
	}
	return 0, fmt.Errorf("unknown %s %s; %s", kind, Quote(word), suggest(word, choices))
}

// Alike reports whether two words differ at most in case, width, Unicode form and word separator.
func Alike(a, b string) bool { return fold(a) == fold(b) }

// fold removes the differences that Alike allows.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == ' ' {
			return '_'
		}
		return r
	}, strings.ToLower(norm.NFKC.String(word)))
}

func suggest(word string, choices []string) string {
	// A suggestion is at most one edit in three characters away. Further ones would more often be unrelated words.
	const maxEdits = 3
	nearest, least := "", min(len(word)/3, maxEdits)+1
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(fold(word), fold(choice)); d < least {
			nearest, least = choice, d
		}
	}
	const shown = 16 // keeps the message to a line or two
	switch {
	case nearest != "":
		return fmt.Sprintf("did you mean %s?", Quote(nearest))
	case len(choices) > shown:
		return "use one of " + strings.Join(choices[:shown], ", ") + ", ..."
	}
	return "use one of " + strings.Join(choices, ", ")
}

// Quote puts a user's text in quotes for a message, shortened if it is long.
func Quote(text string) string {
	const longest = 80 // about a line of a terminal
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	return fmt.Sprintf("%q", text)
}
