package gait

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Leg is a leg's place on a body with two sides.
type Leg struct {
	Right bool
	Row   int // from 0 at the hind end
}

// LegNames returns the usual names for an even number of legs: R1, R2, ... from the front, and then L1, L2, ...
// Four legs are LF, RF, LH and RH.
func LegNames(count int) (names []string) {
	if count == 4 {
		return []string{"LF", "RF", "LH", "RH"}
	}
	for _, side := range []string{"R", "L"} {
		for row := range count / 2 {
			names = append(names, fmt.Sprint(side, row+1))
		}
	}
	return names
}

// Places works out where legs are from names such as R1, LF, FL or left_hind. Numbers count from the front.
func Places(names []string) ([]Leg, error) {
	const (
		side = `(?P<side>l|r|left|right)`
		row  = `(?P<row>\d{1,3}|f|m|h|b|r|front|fore|mid|middle|hind|back|rear)`
	)
	// RL may be the rear left leg or a right one, so all the names are read the same way round.
	var best []Leg
	for _, pattern := range []string{side + `[ _-]?` + row, row + `[ _-]?` + side} {
		form := regexp.MustCompile(`^(?:leg[ _-]?)?` + pattern + `$`)
		legs := matchLegs(form, names)
		if len(legs) > len(best) {
			best = legs
		}
	}
	if len(best) < len(names) {
		return nil, fmt.Errorf("a library gait needs to know where leg %q is; name the legs by side and row, as R1 and L1 from the front, or LF and RH", names[len(best)])
	}
	var rows []int
	for _, leg := range best {
		rows = append(rows, leg.Row)
	}
	slices.Sort(rows)
	rows = slices.Compact(rows)
	if len(best) != 2*len(rows) {
		return nil, fmt.Errorf("a library gait needs a left and a right leg in each row; check the names %s", strings.Join(names, ", "))
	}
	for i, leg := range best {
		best[i].Row = slices.Index(rows, leg.Row)
	}
	for i, leg := range best {
		if j := slices.Index(best, leg); j < i {
			return nil, fmt.Errorf("%s and %s are the same leg; rename one", names[j], names[i])
		}
	}
	return best, nil
}

// matchLegs reads names up to the first that does not have the form. The rows rise toward the front, but are not yet
// numbered from 0.
func matchLegs(form *regexp.Regexp, names []string) (legs []Leg) {
	for _, name := range names {
		parts := form.FindStringSubmatch(strings.ToLower(name))
		if parts == nil {
			break
		}
		side, row := parts[form.SubexpIndex("side")], parts[form.SubexpIndex("row")]
		legs = append(legs, Leg{Right: side[0] == 'r', Row: -rowFromFront(row)})
	}
	return legs
}

// rowFromFront numbers a row that is given as a number or a word.
func rowFromFront(row string) int {
	if number, err := strconv.Atoi(row); err == nil {
		return number
	}
	switch row[0] {
	case 'f':
		return 1
	case 'm':
		return 2
	}
	return 3 // hind, back or rear
}
