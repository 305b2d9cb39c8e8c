// Package identifier makes users' names fit languages that allow only ASCII letters, digits and underscores.
package identifier

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"
)

// longest leaves room for a prefix and a suffix within the 255 bytes of a file name, as modules name their files.
const longest = 100

func notAllowed(r rune) bool {
	return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
}

// Word keeps the characters that are allowed, less their accents, with an underscore where any others were.
func Word(text string) string {
	text = runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(text))
	joined := strings.Join(strings.FieldsFunc(text, notAllowed), "_")
	return joined[:min(len(joined), longest)]
}

// Valid reports whether a text is an identifier as it stands.
func Valid(text string) bool {
	return text != "" && Word(text) == text && !unicode.IsDigit(rune(text[0]))
}

// Distinct returns a different identifier for each text. One that is valid and not reserved stays as it is; the
// others start with the prefix where they need to.
func Distinct(texts []string, prefix string, reserved func(string) bool) []string {
	names := make([]string, len(texts))
	taken := map[string]bool{}
	for i, text := range texts {
		if Valid(text) && !reserved(text) && !taken[text] {
			names[i] = text
			taken[text] = true
		}
	}
	for i, text := range texts {
		if names[i] != "" {
			continue
		}
		name := Word(text)
		if !Valid(name) {
			name = prefix + name
		}
		for name == prefix || strings.HasSuffix(name, "_") || taken[name] || reserved(name) {
			name = fmt.Sprintf("%s_%d", strings.TrimRight(name, "_"), i)
		}
		names[i] = name
		taken[name] = true
	}
	return names
}
