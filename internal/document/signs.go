package document

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/ashinami/diag"
)

// Signs reads n binary values written as +-+, 101 or (+1, -1, +1), and returns them in the first form. An n
// of 0 allows any number.
func Signs(text string, n int) (string, error) {
	var signs []byte
	afterSign := false
	for _, r := range Plain(text) {
		switch {
		case r == '+' || r == '-':
			signs = append(signs, byte(r))
		case r == '1' && !afterSign:
			signs = append(signs, '+')
		case r == '0' && !afterSign:
			signs = append(signs, '-')
		case r != '1' && !unicode.IsSpace(r) && !strings.ContainsRune(",;()[]", r):
			return "", fmt.Errorf("%s has a stray %q; write + and -, or 1 and 0", diag.Quote(text), r)
		}
		afterSign = r == '+' || r == '-'
	}
	if len(signs) != n && n > 0 {
		return "", fmt.Errorf("%s has %d values where %d are needed; write one + or - for each name", diag.Quote(text), len(signs), n)
	}
	return string(signs), nil
}

// Signs returns a scalar, or a list of scalars, as n characters that are each + or -.
func (n Node) Signs(count int) string {
	var parts []string
	for _, item := range n.OneOrMore("a value") {
		parts = append(parts, item.Text())
	}
	signs, err := Signs(strings.Join(parts, ", "), count)
	n.Check(err)
	return signs
}
