package conditioning

import (
	"regexp"
	"slices"
	"strings"

	"example.com/ashinami/diag"
	"example.com/ashinami/internal/document"
)

// readTable reads a calmr design: a row for each group and a column for each phase. Before calmr 0.7, each phase
// was followed by a column that said whether to shuffle it.
func (e *Experiment) readTable(path string, data []byte) error {
	table, err := document.ParseTable(path, data, "group")
	if err != nil {
		return err
	}
	header := table.Header.Cells
	if len(header) > MaxPhases {
		return table.Header.At(0).Errorf("there are %d columns; the limit is %d", len(header), MaxPhases)
	}
	groups := max(slices.IndexFunc(header, func(name string) bool { return strings.EqualFold(name, "group") }), 0)
	var phases []int
	isShuffle := make([]bool, len(header)+1)
	for c, name := range header {
		switch {
		case e.looksLikeTrials(name):
			return table.Header.At(c).Errorf("%s looks like trials, not a phase's name; start the table with a header such as group,P1,P2", diag.Quote(name))
		case c == groups || slices.Contains([]string{"note", "comment", "remark"}, strings.TrimSuffix(strings.ToLower(name), "s")):
		case slices.Contains(phases, c-1) && shuffleColumn(table, c):
			isShuffle[c] = true
		default:
			phases = append(phases, c)
		}
	}
	for _, row := range table.Rows {
		g := Group{Name: row.Cells[groups]}
		if g.Name == "" || !strings.EqualFold(header[groups], "group") && e.looksLikeTrials(g.Name) {
			return row.At(groups).Errorf("this row has no group; name one in a column with the heading group")
		}
		for _, c := range phases {
			phase := Phase{Name: header[c], Reinforcement: 1, Position: row.At(c)}
			if isShuffle[c+1] {
				var known bool
				phase.Shuffled, known = logical(row.Cells[c+1])
				if !known {
					return row.At(c+1).Errorf("column %s says whether to shuffle, and cannot be %s; write TRUE or FALSE", header[c+1], diag.Quote(row.Cells[c+1]))
				}
			}
			if row.Cells[c] == "NA" {
				continue
			}
			if err := e.addPhase(&g, phase, row.Cells[c]); err != nil {
				return row.At(c).Errorf("%v", err)
			}
		}
		if err := e.addGroup(g); err != nil {
			return row.At(groups).Errorf("%v", err)
		}
	}
	return nil
}

func (e *Experiment) looksLikeTrials(text string) bool {
	types, _, _ := parseTrials(text, e.us)
	return slices.ContainsFunc(types, func(t TrialType) bool { return t.HasUS() })
}

// shuffleColumn reports whether a column holds TRUE or FALSE, or is named as calmr named those and holds no trials.
func shuffleColumn(table document.Table, c int) bool {
	holds := func(test func(string) bool) bool {
		return slices.ContainsFunc(table.Rows, func(row document.Row) bool { return test(row.Cells[c]) })
	}
	named, _ := regexp.MatchString(`(?i)^(r\d*|rand.*|shuffle.*)$`, table.Header.Cells[c])
	return holds(func(cell string) bool { return strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") }) ||
		named && !holds(func(cell string) bool { return len(cell) > 1 && strings.ContainsAny(cell, "0123456789(+-#/") })
}

func logical(text string) (value, known bool) {
	switch strings.ToLower(text) {
	case "true", "t", "1", "yes":
		return true, true
	case "false", "f", "0", "no", "na", "":
		return false, true
	}
	return false, false
}
