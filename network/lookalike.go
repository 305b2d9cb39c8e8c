package network

import (
	"slices"
	"strings"
	"unicode"
)

// Lookalikes returns, for each node with no rule, the other nodes of which its name could be a misspelling. Published
// models do have such pairs, so this is for their reader to judge.
func (n *Network) Lookalikes() map[string][]string {
	isPunctuation := func(r rune) bool { return strings.ContainsRune("_-/.'", r) }
	plain := make([][]rune, len(n.Neurons))
	for i, name := range n.Neurons {
		plain[i] = slices.DeleteFunc([]rune(strings.ToLower(name)), isPunctuation)
	}
	found := map[string][]string{}
	for _, name := range n.Ruleless {
		node := slices.Index(n.Neurons, name)
		var same, near []string
		for other, spelling := range plain {
			switch {
			case other == node:
			case slices.Equal(plain[node], spelling):
				same = append(same, n.Neurons[other])
			case oneEditApart(plain[node], spelling):
				near = append(near, n.Neurons[other])
			}
		}
		if same == nil {
			same = near
		}
		if same != nil {
			found[name] = same
		}
	}
	return found
}

// oneEditApart reports whether the Damerau-Levenshtein distance is 1. Names that are very short, or that differ in
// their digits as x1 and x2 do, are taken to differ on purpose.
func oneEditApart(a, b []rune) bool {
	const shortest = 4 // shorter names are often one edit apart by chance
	if max(len(a), len(b)) < shortest {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	notDigit := func(r rune) bool { return !unicode.IsDigit(r) }
	onlyDigits := !slices.ContainsFunc(a, notDigit) && !slices.ContainsFunc(b, notDigit)
	return (swapped || max(len(a), len(b)) == 1) && !onlyDigits
}
