package document

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"example.com/ashinami/diag"
)

// Decode returns a file's text, less any byte order mark, with plain line ends and no no-break spaces.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(encoding.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
		"\u00a0", " ",
	).Replace(string(text))
}

// Plain turns full-width characters and typographic minus signs into their ASCII forms.
func Plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r == '−' || unicode.Is(unicode.Pd, r) {
			return '-'
		}
		return r
	}, width.Fold.String(text))
}

// Number reads a finite number. A comma is a decimal point, unless it could be separating thousands.
func Number(text string) (float64, error) {
	plain := strings.TrimSpace(Plain(text))
	whole, fraction, comma := strings.Cut(plain, ",")
	digits := strings.TrimLeft(whole, "+-")
	couldBeThousands := comma && len(fraction) == 3 && len(digits) <= 3 && !strings.HasPrefix(digits, "0")
	if couldBeThousands {
		return 0, fmt.Errorf("%s could be two different numbers; write %s.%s or %[2]s%[3]s", diag.Quote(text), whole, fraction)
	}
	value, err := strconv.ParseFloat(strings.Replace(plain, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s is not a number; write one such as 0.25", diag.Quote(text))
	}
	return value, nil
}

// CheckName returns an error unless a name is one non-empty line of text.
func CheckName(name string) error {
	switch {
	case !utf8.ValidString(name):
		return fmt.Errorf("%s is not UTF-8; save the file as UTF-8 text", diag.Quote(name))
	case utf8.RuneCountInString(name) > MaxName:
		return fmt.Errorf("%s is over the limit of %d characters for a name; shorten it", diag.Quote(name), MaxName)
	case name == "" || name != strings.TrimSpace(name) || strings.ContainsFunc(name, breaksLine):
		return fmt.Errorf("%s is not a usable name; write one line of text", diag.Quote(name))
	}
	return nil
}

func breaksLine(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == 0xFFFE || r == 0xFFFF
}

// oneLine puts a space in place of whatever would break a line.
func oneLine(text string) string {
	if !strings.ContainsFunc(text, breaksLine) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, breaksLine), " ")
}
