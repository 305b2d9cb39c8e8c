package identifier

import (
	"slices"
	"strings"
	"testing"
)

func TestWordAndValid(t *testing.T) {
	for _, c := range []struct {
		text, word string
		valid      bool
	}{
		{"left_leg2", "left_leg2", true},
		{"Na+/K+ pump", "Na_K_pump", false},
		{"café", "cafe", false},
		{"5ht", "5ht", false},
		{"右", "", false},
		{"", "", false},
		{strings.Repeat("a", 101), strings.Repeat("a", 100), false},
	} {
		if Word(c.text) != c.word || Valid(c.text) != c.valid {
			t.Errorf("%q gives %q, %v; want %q, %v", c.text, Word(c.text), Valid(c.text), c.word, c.valid)
		}
	}
}

func TestDistinctKeepsValidNamesFirst(t *testing.T) {
	texts := []string{"a b", "a_b", "and", "5ht", "右", "a_b"}
	want := []string{"a_b_0", "a_b", "and_2", "n5ht", "n_4", "a_b_5"}
	got := Distinct(texts, "n", func(name string) bool { return name == "and" })
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
