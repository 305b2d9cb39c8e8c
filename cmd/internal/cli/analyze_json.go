package cli

import (
	"io"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

type networkJSON struct {
	Name       string              `json:"name"`
	Neurons    []string            `json:"neurons"`
	Ruleless   []string            `json:"without_rule,omitempty"`
	Lookalikes map[string][]string `json:"resembles,omitempty"`
	Modes      []modeJSON          `json:"modes"`
}

type modeJSON struct {
	Name            string          `json:"name"`
	Method          orbit.Method    `json:"method"`
	Finished        bool            `json:"finished"`
	StoppedBy       orbit.Stop      `json:"stopped_by,omitempty"`
	BasinsStoppedBy orbit.Stop      `json:"basins_stopped_by,omitempty"`
	Complete        bool            `json:"complete"`
	Count           uint64          `json:"attractor_count"`
	Attractors      []attractorJSON `json:"attractors"`
	Switches        []switchJSON    `json:"switches,omitempty"`
	Flips           [][]*int        `json:"flip_recovery,omitempty"`
}

type attractorJSON struct {
	Period int `json:"period"`
	*basinJSON
	States    []network.State `json:"states"`
	StatesCut bool            `json:"states_cut,omitzero"`
}

type basinJSON struct {
	Basin        uint64   `json:"basin"`
	MaxTransient int      `json:"max_transient"`
	Direct       uint64   `json:"direct"`
	DirectShare  float64  `json:"direct_share"`
	Transients   []uint64 `json:"transients"`
}

type switchJSON struct {
	From     string        `json:"from"`
	Landings []landingJSON `json:"landings"`
}

type landingJSON struct {
	State network.State `json:"state"`
	Next  network.State `json:"next"`
	Steps *int          `json:"steps"`
}

// stepsJSON gives null for a state that never arrives.
func stepsJSON(steps int) *int {
	if steps == orbit.Never {
		return nil
	}
	return &steps
}

// writeAnalysisJSON streams its text, which can be far larger than the analysis.
func writeAnalysisJSON(out io.Writer, net *network.Network, modes []orbit.Mode) error {
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.WithIndent("  ")), analysisJSON(net, modes), json.Deterministic(true))
}

func analysisJSON(net *network.Network, modes []orbit.Mode) networkJSON {
	return networkJSON{net.Name, net.Neurons, net.Ruleless, net.Lookalikes(), mapped(modes, func(mode orbit.Mode) modeJSON {
		return modeJSON{
			Name: mode.Name, Method: mode.Method, Finished: mode.Finished, Complete: mode.Complete(), Count: mode.Count,
			StoppedBy: mode.StoppedBy, BasinsStoppedBy: mode.BasinsStoppedBy,
			Attractors: mapped(mode.Attractors, func(a orbit.Attractor) attractorJSON {
				var basin *basinJSON
				if mode.Counted() {
					basin = &basinJSON{a.Basin, a.MaxTransient, a.Direct(), math.Ldexp(float64(a.Direct()), -len(net.Neurons)), a.Transients}
				}
				return attractorJSON{a.Period, basin, a.States, len(a.States) < a.Period}
			}),
			Switches: mapped(mode.Switches, func(s orbit.Switch) switchJSON {
				return switchJSON{s.From, mapped(s.Landings, func(l orbit.Landing) landingJSON { return landingJSON{l.State, l.Next, stepsJSON(l.Steps)} })}
			}),
			Flips: mapped(mode.Flips, func(flips []int) []*int { return mapped(flips, stepsJSON) }),
		}
	})}
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
