package document

import (
	"encoding/json"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text, less any byte order mark. A no-break space, as pasted from a page, becomes a space.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return strings.ReplaceAll(string(text), "\u00a0", " ")
}

// joinSurrogates spells out the characters that JSON escapes in two halves, the one part of JSON that YAML lacks.
func joinSurrogates(text string) string {
	if !strings.Contains(text, `\u`) {
		return text
	}
	return regexp.MustCompile(`\\\\|\\u[dD][89abAB]\w\w\\u\w{4}`).ReplaceAllStringFunc(text, func(escape string) string {
		var character string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return character
	})
}
