package design

import (
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
)

// state is the value of each neuron, known or not.
type state = []logic.Signal

// unknownRule is a 3-1 rule whose weights and threshold a solver chooses. One that is constant has no inputs here.
type unknownRule struct {
	plus, minus []logic.Signal // the weight of each neuron is +1, or -1
	needs       []logic.Signal // needs[k]: the quorum is above k
}

const fanIn = 3

func newUnknownRule(s *sat.Solver, neurons int) unknownRule {
	r := unknownRule{s.Unknowns(neurons), s.Unknowns(neurons), s.Unknowns(fanIn + 1)}
	for j := range neurons {
		s.Require(r.plus[j].Not(), r.minus[j].Not())
	}
	inputs := s.Tally(r.reads(s), fanIn+1)
	s.Require(inputs[fanIn+1].Not())
	s.Require(inputs[1].Not(), inputs[fanIn])
	// With inputs the quorum is from 1 to their number; without, it is 0 or 1.
	s.Require(inputs[1].Not(), r.needs[0])
	for k := 1; k <= fanIn; k++ {
		s.Require(r.needs[k].Not(), r.needs[k-1])
		s.Require(r.needs[k].Not(), inputs[k+1])
	}
	return r
}

// reads returns, for each neuron, the signal that it is an input.
func (r unknownRule) reads(s *sat.Solver) []logic.Signal {
	reads := make([]logic.Signal, len(r.plus))
	for j := range reads {
		reads[j] = s.Any(r.plus[j], r.minus[j])
	}
	return reads
}

// fires returns the rule's output in a state.
func (r unknownRule) fires(s *sat.Solver, x state) logic.Signal {
	agree := make([]logic.Signal, len(x))
	for j := range x {
		agree[j] = s.Choose(x[j], r.plus[j], r.minus[j])
	}
	atLeast, fires := s.Tally(agree, len(r.needs)), logic.True
	for k, needs := range r.needs {
		fires = s.Gate(logic.A&(^logic.B|logic.C), fires, needs, atLeast[k+1])
	}
	return fires
}

// value returns the rule that the solver chose.
func (r unknownRule) value(s *sat.Solver) (rule network.Threshold) {
	quorum := 0
	for _, needs := range r.needs {
		if s.Value(needs) {
			quorum++
		}
	}
	for j := range r.plus {
		if s.Value(r.plus[j]) {
			rule.Inputs = append(rule.Inputs, network.Input{Neuron: j, Weight: 1})
		} else if s.Value(r.minus[j]) {
			rule.Inputs = append(rule.Inputs, network.Input{Neuron: j, Weight: -1})
		}
	}
	if rule.Inputs == nil { // a 3-1 neuron has three inputs even if it ignores them
		rule.Inputs = []network.Input{{Neuron: 0, Weight: 1}, {Neuron: 1, Weight: 1}, {Neuron: 2, Weight: 1}}
		quorum *= fanIn + 1
	}
	rule.T = 2*quorum - len(rule.Inputs) - 1
	return rule
}

// unknownMode is a mode that a solver chooses.
type unknownMode struct {
	gait  int
	rules []unknownRule
	orbit []state
}

// after returns the state that follows x by the given number of steps.
func (m unknownMode) after(s *sat.Solver, x state, steps int) state {
	for range steps {
		next := make(state, len(x))
		for i, rule := range m.rules {
			next[i] = rule.fires(s, x)
		}
		x = next
	}
	return x
}

// reaches returns the signal that x is on the orbit after the given number of steps.
func (m unknownMode) reaches(s *sat.Solver, x state, steps int) logic.Signal {
	return s.Among(m.after(s, x, steps), m.orbit)
}
