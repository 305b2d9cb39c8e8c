package conditioning

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// FormatVersion is the version of the experiment files that this package writes, and the newest that it reads.
const FormatVersion = 1

// File returns the experiment as YAML, with every parameter of its model spelled out.
func (e *Experiment) File() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "format_version: %d\nname: %q\nmodel: %s\nus: %q\nsubjects: %d\nseed: %d\nparameters:\n", FormatVersion, e.Name, e.Model, e.us, e.Subjects, e.Seed)
	for _, p := range e.Model.Parameters {
		switch value := e.Value(p); {
		case p.Choices != nil:
			fmt.Fprintf(&b, "  %s: %s\n", p.Name, p.Choices[max(int(value), 1)-1])
		case p.ByStimulus:
			fmt.Fprintf(&b, "  %s: %s\n", p.Name, byStimulusText(e.Values(p)))
		case !p.Optional || value != 0:
			fmt.Fprintf(&b, "  %s: %v\n", p.Name, value)
		}
	}
	fmt.Fprintf(&b, "durations: %s\ngroups:\n", byStimulusText(e.Durations))
	for _, g := range e.Groups {
		fmt.Fprintf(&b, "  %q:\n", g.Name)
		for _, phase := range g.Phases {
			var types []string
			for _, t := range phase.Types {
				types = append(types, strconv.Itoa(t.Count)+t.Name)
			}
			if phase.Shuffled {
				types[0] = "!" + types[0]
			}
			fmt.Fprintf(&b, "    %q: {trials: %q, reinforcement: %v, durations: %s}\n", phase.Name, strings.Join(types, "/"), phase.Reinforcement, byStimulusText(phase.Durations))
		}
	}
	return b.Bytes()
}

func byStimulusText[V any](values map[string]V) string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		entries = append(entries, fmt.Sprintf("%q: %v", cmp.Or(name, "*"), values[name]))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
