package orbit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/ashinami/internal/tooltest"
	"example.com/ashinami/network"
)

// signature lists period:basin for each attractor, or periods alone, in sorted order.
func signature(mode Mode, basins bool) (all []string) {
	for _, a := range mode.Attractors {
		if basins {
			all = append(all, fmt.Sprint(a.Period, ":", a.Basin))
		} else {
			all = append(all, fmt.Sprint(a.Period))
		}
	}
	slices.Sort(all)
	return all
}

func TestAgreesWithBoolNet(t *testing.T) {
	checkAnswers(t, "testdata/boolnet/expected.tsv")
}

func TestOutsideAnswers(t *testing.T) {
	for _, table := range tooltest.Cases(t, "bnet/*/expected.tsv") {
		checkAnswers(t, table)
	}
}

// checkAnswers analyses the networks that a table names in its first column. The last column has each one's signature
// or, for a file that must be refused, "error naming line" and a number.
func checkAnswers(t *testing.T, table string) {
	data, err := os.ReadFile(table)
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
	if len(rows) == 0 {
		t.Fatalf("%s has no cases", table)
	}
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		file, answer := cells[0], cells[len(cells)-1]
		words := strings.Fields(answer)
		net, err := network.Load(filepath.Join(filepath.Dir(table), file))
		if strings.HasPrefix(answer, "error naming line") {
			line := words[len(words)-1]
			if err == nil || !strings.Contains(err.Error(), ":"+line+":") {
				t.Errorf("%s: got %v, want %s", file, err, answer)
			}
			continue
		}
		if err != nil {
			t.Errorf("%s: got %v, want %s", file, err, answer)
			continue
		}
		mode := analyze(t, net, Options{})[0]
		got := signature(mode, strings.Contains(answer, ":"))
		slices.Sort(words)
		if !mode.Complete() || !slices.Equal(got, words) {
			t.Errorf("%s: got %v, want %v", file, got, words)
		}
	}
}
