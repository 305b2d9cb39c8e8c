package conditioning

import (
	"fmt"
	"math/rand/v2"
)

// Model is a theory of learning, set up for one experiment.
type Model interface {
	// Learner returns a subject of the group that has learned nothing yet. The generator is its own.
	Learner(g *Group, random *rand.Rand) Learner
}

// Learner is one subject under a model, with all that it has learned.
type Learner interface {
	// Present runs a trial, and returns the response at the moment the US is due, before any learning.
	// A timed model also reports to the trace, if there is one; that must not change what it learns.
	Present(trial *Trial, trace *Trace) (response float64)
	// Units returns what has been learned. The slice is the same on every call, and Present updates it.
	Units() []Unit
}

// Bounded is a Learner whose numbers have a limited range, as a circuit's have.
type Bounded interface {
	// Saturation returns the first time that one of them met its limit, or nil.
	Saturation() *Saturation
}

// Saturation is a register that met its limit. From then on, a learner no longer follows its theory.
type Saturation struct {
	Group    string
	Subject  int // from 1
	Trial    int
	Register string
	Limit    float64 // in the model's real units
}

func (s *Saturation) Error() string {
	return fmt.Sprintf("register %s saturates at %.4g in trial %d of group %s, subject %d, so the circuit no longer follows RWDDM; train for fewer trials, or use model rwddm",
		s.Register, s.Limit, s.Trial, s.Group, s.Subject)
}

// Unit is what a subject knows of one CS. A CS with several timers has a unit for each.
type Unit struct {
	Stimulus int // its index in the group's stimuli
	Timer    int // from 0, among that stimulus's units
	Strength float64
	Slope    float64 // per second, in a timed model: one over the learned interval
}

// Trial is one presentation. Its stimuli end together, and the US, if any, comes at that moment.
type Trial struct {
	Number int // from 1, through all the phases
	*Kind
	Reinforced bool
	Durations  []float64 // in seconds, for each of Stimuli, in a timed model
}

// Kind is a trial type, in terms of its group's stimuli.
type Kind struct {
	Phase   *Phase
	Type    *TrialType
	Probe   bool
	Index   int   // among the group's kinds
	Stimuli []int // those of any period
	// Episodes has the periods that hold a CS, in order.
	Episodes []Episode

	chance    float64 // of the US
	durations []Duration
}

// Episode is a period's stimuli, and whether the US is written in that period or the next.
type Episode struct {
	Stimuli []int
	US      bool
}

// Trace asks for the course of a trial.
type Trace struct {
	// Every is the time between moments, in seconds. A model rounds it to its own steps, and takes at least one.
	Every  float64
	Record func(*Moment)
}

// Moment is an instant within a trial. It is valid only during the call that reports it.
type Moment struct {
	Time     float64 // seconds since the first stimulus came on
	Response float64 // the subject's CR
	Units    []Activity
}

// Activity is what a unit whose stimulus is on is doing.
type Activity struct {
	Unit       int
	Timer      float64 // Psi
	Activation float64 // x
	Response   float64 // its part of the subject's CR
}
