// Package conditioning simulates classical conditioning: experiments in calmr's notation, run on any model that has
// a Definition. The package has Rescorla-Wagner, and the other models are in packages of their own.
package conditioning

import (
	"fmt"
	"slices"

	"example.com/ashinami/diag"
)

// Limits on an experiment's size.
const (
	MaxGroups   = 1000
	MaxPhases   = 1000 // in one group
	MaxStimuli  = 256  // in one group
	MaxSubjects = 1_000_000
	MaxTrials   = 1_000_000_000 // in one group
	MaxPeriods  = 100           // in one trial
	// These are through all groups.
	MaxAllTypes   = 20_000
	MaxAllStimuli = 10_000
	MaxAllTrials  = 100_000_000_000 // of all subjects
)

// Experiment is a design, with the parameters to run it under. Make one with Load or Parse.
type Experiment struct {
	Name  string
	Model *Definition
	// Durations gives the time for which a stimulus is on, where its phase and trial type do not.
	Durations map[string]Duration
	Subjects  int // in each group
	Seed      uint64
	Groups    []Group

	settings []setting // of the parameters that were given
	us       string    // the name of the unconditioned stimulus
	types    int       // of trial, through all groups
}

// Group is a set of subjects that all go through the same phases.
type Group struct {
	Name    string
	Stimuli []string // the conditioned stimuli, sorted
	Phases  []Phase
}

// Phase is a mix of trial types. They come in blocks, each with the same share of every type.
type Phase struct {
	Name     string
	Types    []TrialType
	Shuffled bool // within each block
	// Durations overrides the experiment's.
	Durations map[string]Duration
	// Reinforcement is the chance that a trial which is written with the US gets it.
	Reinforcement float64
	Position      diag.Position
}

// TrialType is one kind of trial in a phase.
type TrialType struct {
	Name    string // as written, less the count
	Count   int
	Probe   bool // the response is recorded, and nothing is learned
	Periods []Period
	// Durations overrides the phase's. The key "" gives one duration for all the stimuli.
	Durations map[string]Duration
}

// Period is a part of a trial whose stimuli are on together.
type Period struct {
	Stimuli []string
	US      bool
}

// Trials counts a subject's trials.
func (g *Group) Trials() (total int) {
	for _, phase := range g.Phases {
		total += phase.Trials()
	}
	return total
}

// PhaseOf returns the index of the phase that has a trial, which counts from 1 through all of them.
func (g *Group) PhaseOf(trial int) (phase int) {
	for phase < len(g.Phases)-1 && trial > g.Phases[phase].Trials() {
		trial -= g.Phases[phase].Trials()
		phase++
	}
	return phase
}

// Trials counts the phase's trials.
func (p *Phase) Trials() (total int) {
	for _, t := range p.Types {
		total += t.Count
	}
	return total
}

// Stimuli lists the conditioned stimuli of all the periods, each once.
func (t *TrialType) Stimuli() []string {
	var stimuli []string
	for _, period := range t.Periods {
		stimuli = append(stimuli, period.Stimuli...)
	}
	return sortedSet(stimuli)
}

// HasUS reports whether the trial is written with the US.
func (t *TrialType) HasUS() bool {
	return slices.ContainsFunc(t.Periods, func(p Period) bool { return p.US })
}

// Stimuli lists the conditioned stimuli of all the groups, each once.
func (e *Experiment) Stimuli() []string {
	var stimuli []string
	for _, g := range e.Groups {
		stimuli = append(stimuli, g.Stimuli...)
	}
	return sortedSet(stimuli)
}

// EachType calls check for every trial type, and returns its first error with the place where that type was written.
func (e *Experiment) EachType(check func(*Phase, *TrialType) error) error {
	for _, g := range e.Groups {
		for p := range g.Phases {
			phase := &g.Phases[p]
			for t := range phase.Types {
				if err := check(phase, &phase.Types[t]); err != nil {
					return phase.Position.Errorf("trial type %s: %v", diag.Quote(phase.Types[t].Name), err)
				}
			}
		}
	}
	return nil
}

// anyType reports whether some trial type passes a test.
func (e *Experiment) anyType(test func(*TrialType) bool) (found bool) {
	e.EachType(func(_ *Phase, t *TrialType) error {
		found = found || test(t)
		return nil
	})
	return found
}

// stimulus returns the name as the design spells it, or an error if no trial has it.
func (e *Experiment) stimulus(name string) (string, error) {
	stimuli := e.Stimuli()
	i, err := diag.Choose("stimulus", name, stimuli)
	if err != nil {
		return "", fmt.Errorf("%w (those are the ones in the trials)", err)
	}
	return stimuli[i], nil
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
