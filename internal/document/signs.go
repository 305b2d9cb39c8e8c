package document

import (
	"cmp"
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

// Steps reads each item, a scalar or a list of them, as count signs or, at 0, as many as the first has. It rejoins a
// step such as (+1, -1) that YAML has split at its commas.
func Steps[S ~string](items []Node, count int) (steps []S) {
	var parts []string
	inBrackets := false
	for i, item := range items {
		for _, value := range item.OneOrMore("a value") {
			text := Plain(value.Text())
			parts = append(parts, text)
			inBrackets = (inBrackets || strings.Contains(text, "(")) && !strings.Contains(text, ")")
		}
		if !inBrackets || i == len(items)-1 {
			signs, err := Signs(strings.Join(parts, ", "), count)
			item.Check(err)
			steps = append(steps, S(signs))
			parts = nil
			count = cmp.Or(count, len(signs))
		}
	}
	return steps
}
