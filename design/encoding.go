package design

import (
	"example.com/ashinami/gait"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
)

// state is the value of each neuron, known or not.
type state = []logic.Signal

// unknownRule is a rule whose weights and threshold a solver chooses. It fires if at least a quorum of its
// inputs agree with the signs of their weights. A constant rule has no inputs here.
type unknownRule struct {
	plus, minus []logic.Signal // the weight of each neuron is +1, or -1
	needs       []logic.Signal // needs[k]: the quorum is above k
}

func newUnknownRule(s *sat.Solver, p *problem) unknownRule {
	r := unknownRule{s.Unknowns(p.neurons()), s.Unknowns(p.neurons()), s.Unknowns(p.Inputs)}
	for j := range r.plus {
		s.Require(r.plus[j].Not(), r.minus[j].Not())
	}
	inputs := s.Tally(r.reads(s), p.Inputs+1) // inputs[k]: it has at least k
	s.Require(inputs[p.Inputs+1].Not())
	if p.Neuron == gait.ThreeOne {
		s.Require(inputs[1].Not(), inputs[3]) // none, or all three
	}
	// With inputs the quorum is from 1 to their number; without, it is 0 or 1.
	s.Require(inputs[1].Not(), r.needs[0])
	for k := 1; k < p.Inputs; k++ {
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
	atLeast := s.Tally(agree, len(r.needs))
	fires := logic.True
	for k, needs := range r.needs { // a quorum above k implies that more than k agree
		fires = s.Gate(logic.A&(^logic.B|logic.C), fires, needs, atLeast[k+1])
	}
	return fires
}

// value returns the rule that the solver chose.
func (r unknownRule) value(s *sat.Solver) (c candidate) {
	for _, needs := range r.needs {
		if s.Value(needs) {
			c.quorum++
		}
	}
	for j := range r.plus {
		if s.Value(r.plus[j]) {
			c.plus |= 1 << j
		} else if s.Value(r.minus[j]) {
			c.minus |= 1 << j
		}
	}
	return c
}

// unknownMode is a mode that a solver chooses.
type unknownMode struct {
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
