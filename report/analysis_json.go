package report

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

// WriteAnalysisJSON writes an analysis as JSON. It streams the text, which can be far larger than the analysis.
func WriteAnalysisJSON(out io.Writer, net *network.Network, modes []orbit.Mode) error {
	analysis := networkJSON{Name: net.Name, Neurons: net.Neurons, Ruleless: net.Ruleless, Lookalikes: net.Lookalikes()}
	for _, mode := range modes {
		analysis.Modes = append(analysis.Modes, newModeJSON(mode, len(net.Neurons)))
	}
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.WithIndent("  ")), analysis, json.Deterministic(true))
}

func newModeJSON(mode orbit.Mode, neurons int) modeJSON {
	m := modeJSON{
		Name:            mode.Name,
		Method:          mode.Method,
		Finished:        mode.Finished,
		StoppedBy:       mode.StoppedBy,
		BasinsStoppedBy: mode.BasinsStoppedBy,
		Complete:        mode.Complete(),
		Count:           mode.Count,
		Attractors:      make([]attractorJSON, len(mode.Attractors)),
	}
	for i, a := range mode.Attractors {
		m.Attractors[i] = attractorJSON{Period: a.Period, States: a.States, StatesCut: len(a.States) < a.Period}
		if mode.Counted() {
			share := math.Ldexp(float64(a.Direct()), -neurons)
			m.Attractors[i].basinJSON = &basinJSON{a.Basin, a.MaxTransient, a.Direct(), share, a.Transients}
		}
	}
	for _, s := range mode.Switches {
		landings := make([]landingJSON, len(s.Landings))
		for i, l := range s.Landings {
			landings[i] = landingJSON{l.State, l.Next, stepsJSON(l.Steps)}
		}
		m.Switches = append(m.Switches, switchJSON{s.From, landings})
	}
	for _, flips := range mode.Flips {
		row := make([]*int, len(flips))
		for neuron, steps := range flips {
			row[neuron] = stepsJSON(steps)
		}
		m.Flips = append(m.Flips, row)
	}
	return m
}
