package fit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/ashinami/conditioning"
	"example.com/ashinami/diag"
	"example.com/ashinami/internal/prose"
)

// completeHistories works out every trial of every history. Unless a mean is wanted, it fails if a response depends on
// something that neither the data nor the design fix.
func (l *layout) completeHistories(e *conditioning.Experiment, data *Data, average bool) error {
	byGroup, total := make([][]*history, len(e.Groups)), 0
	for _, h := range l.histories {
		last := h.trials[len(h.trials)-1].number
		total += last
		if total > MaxAllTrials {
			return fmt.Errorf("a fit follows at most %s trials, over all subjects whose trials differ; fit fewer at once", prose.Number(MaxAllTrials))
		}
		h.steps = slices.Repeat([]step{{Unknown, Unknown}}, last)
		for _, t := range h.trials {
			h.steps[t.number-1] = step{int16(t.kind), int8(t.reinforced)}
		}
		byGroup[h.group] = append(byGroup[h.group], h)
	}
	for group, histories := range byGroup {
		g := &e.Groups[group]
		var phases []*phaseDesign
		for place := range g.Phases {
			p := newPhaseDesign(g, place)
			if err := p.checkEveryTypeOccurs(histories); err != nil {
				return fmt.Errorf("in group %s, %w", g.Name, err)
			}
			p.complete(histories)
			phases = append(phases, p)
		}
		for _, h := range histories {
			found := h.findGaps(e, phases)
			h.random = len(found) > 0
			if h.random && !average {
				return found.explain(g, h, data.Unused)
			}
		}
	}
	return nil
}

// checkEveryTypeOccurs catches data that call two types by one name, such as A for both A(US) and A.
func (p *phaseDesign) checkEveryTypeOccurs(histories []*history) error {
	occurs, whole := make([]bool, len(p.Types)), false
	for _, h := range histories {
		steps, stated := p.within(h), 0
		for _, s := range steps {
			if s.kind != Unknown {
				occurs[p.twin[int(s.kind)-p.firstKind]] = true
				stated++
			}
		}
		whole = whole || stated == p.Trials()
	}
	for index, t := range p.Types {
		if whole && !occurs[p.twin[index]] {
			return fmt.Errorf("the data give every trial of phase %s, and none is the design's %s; write the types as the design does, or add a column reinforced", p.Name, t.Name)
		}
	}
	return nil
}

// gaps gives, for each column that a history lacks, the first trial that needs it.
type gaps map[string]int

func (g gaps) note(column string, trial int) {
	if first, noted := g[column]; !noted || trial < first {
		g[column] = trial
	}
}

// findGaps looks at the trials up to the last response. It settles the pools whose order does not matter.
func (h *history) findGaps(e *conditioning.Experiment, phases []*phaseDesign) gaps {
	found, rows, last := gaps{}, map[int]*observedTrial{}, 0
	for i, t := range h.trials {
		rows[t.number] = &h.trials[i]
		if t.end > t.first {
			last = t.number
		}
	}
	observed := func(place int) bool { return rows[place+1] != nil && rows[place+1].end > rows[place+1].first }
	h.pools = slices.DeleteFunc(h.pools, func(p pool) bool {
		if p.open[0] >= last || !slices.ContainsFunc(p.open, observed) && p.orderIsMoot() {
			p.draw(h.steps, rand.New(rand.NewPCG(0, 0)))
			return true
		}
		found.note("trial_type", p.open[0]+1)
		return false
	})
	for _, p := range phases {
		for i, s := range p.within(h) {
			trial := p.start + i + 1
			types := p.Types
			if s.kind != Unknown {
				types = types[int(s.kind)-p.firstKind:][:1]
			}
			for index := range types {
				t := &types[index]
				teaches := trial < last && !t.Probe
				if teaches && p.partial && p.Reinforcement > 0 && s.reinforced == Unknown && t.HasUS() {
					found.note("reinforced", trial)
				}
				if e.Model.Timed && (teaches || observed(trial-1)) && !durationsKnown(e, p.Phase, t, rows[trial]) {
					found.note("duration", trial)
				}
			}
		}
	}
	return found
}

// durationsKnown reports whether the design or the rows, which may be nil, fix how long each stimulus of a trial was on.
func durationsKnown(e *conditioning.Experiment, phase *conditioning.Phase, t *conditioning.TrialType, rows *observedTrial) bool {
	durations, _ := e.DurationsOf(phase, t) // the model reports one that is missing
	stimuli := t.Stimuli()
	for i, d := range durations {
		if d.Fixed() {
			continue
		}
		if rows == nil {
			return false
		}
		_, own := rows.durations[stimuli[i]]
		_, shared := rows.durations[""]
		if !own && (!shared || slices.ContainsFunc(durations, func(other conditioning.Duration) bool { return !other.Same(d) })) {
			return false
		}
	}
	return true
}

func (g gaps) explain(group *conditioning.Group, h *history, unused []string) error {
	columns := slices.DeleteFunc([]string{"trial_type", "reinforced", "duration"}, func(column string) bool { return g[column] == 0 })
	who := "group " + group.Name
	if h.subject != "" {
		who = "subject " + diag.Quote(h.subject) + " of " + who
	}
	hint := ""
	if len(unused) > 0 {
		hint = " (the table's columns " + diag.Quote(strings.Join(unused, ", ")) + " are not read, so rename any that are those)"
	}
	return fmt.Errorf("neither the design nor the data fix what %s got in trial %d, and the responses depend on it; give %s for every trial, in a row with an empty response where none was measured%s, or add --average to fit the mean over what the design allows",
		who, g[columns[0]], prose.List(columns), hint)
}
