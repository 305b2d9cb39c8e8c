package report

import (
	"fmt"

	"example.com/ashinami/internal/prose"
	"example.com/ashinami/study"
)

// Study returns the report on a study's merged shards. It is an error if the model refused every point.
func Study(s *study.Study, result *study.Result) (*Report, error) {
	switch kind := s.Kind.(type) {
	case *study.Census:
		return censusReport(s.Name, kind, result.Tally), nil
	case *study.Grid:
		return gridReport(s, kind, result.Trends)
	case *study.Widths:
		return widthsReport(s.Name, kind, result.Circuits)
	}
	return nil, fmt.Errorf("study %s is of no known kind", s.Name)
}

// refusals says how many points a model could not run. It is an error if that is all of them.
func refusals(refused, points uint64, reason string) ([]string, error) {
	switch refused {
	case 0:
		return nil, nil
	case points:
		return nil, fmt.Errorf("the model refuses every point of the study: %s", reason)
	}
	return []string{fmt.Sprintf("The model refuses %s, which results.csv marks. The first reason is: %s.", prose.Count(refused, "point"), reason)}, nil
}
