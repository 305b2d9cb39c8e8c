package diag

import (
	"fmt"
	"testing"
)

func TestChoose(t *testing.T) {
	choices := []string{"max_hidden", "K", "k", "tripod"}
	for word, want := range map[string]string{
		"k":          "2 <nil>",
		"Max-Hidden": "0 <nil>",
		"ｔｒｉｐｏｄ":     "3 <nil>",
		"tripd":      `0 unknown key "tripd"; did you mean "tripod"?`,
		"gallop":     `0 unknown key "gallop"; use one of max_hidden, K, k, tripod`,
	} {
		if got := fmt.Sprint(Choose("key", word, choices)); got != want {
			t.Errorf("%s gives %s, want %s", word, got, want)
		}
	}
}

func TestAnErrorGivesWhatIsKnownOfItsPosition(t *testing.T) {
	for want, at := range map[string]Position{
		"bad":        {},
		"f: bad":     {File: "f"},
		"f:2: bad":   {File: "f", Line: 2},
		"f:2:3: bad": {File: "f", Line: 2, Column: 3},
	} {
		if got := at.Errorf("bad").Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
