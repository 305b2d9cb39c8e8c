package report

import (
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/orbit"
)

// Finding says what the analysis of a mode found, and how sure that is.
func Finding(mode orbit.Mode) string {
	orbits := prose.Count(mode.Count, "orbit")
	switch {
	case !mode.Finished:
		return "incomplete; " + orbits + " found before the search ended, and there may be more"
	case !mode.Counted():
		return orbits + ", and no more, by SAT; basins were not counted"
	case mode.Count == 1:
		return orbits + ", which every state reaches within " + prose.Count(mode.Gait().MaxTransient, "step")
	}
	return orbits
}
