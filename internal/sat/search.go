package sat

import (
	"context"
	"slices"

	"example.com/ashinami/internal/logic"
)

type literal = logic.Signal

// search is the solver's state between calls: the clauses, and a trail of assignments that is at level 0.
type search struct {
	clauses
	order
	values      []int8 // by literal: 1 true, -1 false, 0 open
	levels      []int32
	reasons     []clauseRef
	phases      []bool // each variable's last value
	trail       []literal
	decisions   []int // where each level starts in the trail
	propagated  int
	contradicts bool
	work        Budget // done, and not yet charged

	conflicts, nextReduction int
	recentGlue, typicalGlue  float64
	analysis
}

func newSearch() search { return search{order: order{increment: 1}, nextReduction: 2000} }

func (s *search) addVariable() {
	s.values = append(s.values, 0, 0)
	s.watches = append(s.watches, nil, nil)
	s.levels = append(s.levels, 0)
	s.reasons = append(s.reasons, noClause)
	s.phases = append(s.phases, false)
	s.marks = append(s.marks, unmarked)
	s.order.addVariable()
}

// addClause adds a clause at level 0. It reorders the literals.
func (s *search) addClause(literals []literal) {
	s.work += 8
	slices.Sort(literals)
	open := literals[:0]
	for _, l := range literals {
		switch {
		case s.values[l] > 0 || len(open) > 0 && open[len(open)-1] == l.Not():
			return
		case s.values[l] == 0 && (len(open) == 0 || open[len(open)-1] != l):
			open = append(open, l)
		}
	}
	switch len(open) {
	case 0:
		s.contradicts = true
	case 1:
		s.assign(open[0], noClause)
	default:
		s.store(open, 0)
	}
}

func (s *search) assign(l literal, reason clauseRef) {
	s.values[l], s.values[l.Not()] = 1, -1
	s.levels[l.Node()], s.reasons[l.Node()] = int32(len(s.decisions)), reason
	s.trail = append(s.trail, l)
}

func (s *search) backtrack(level int) {
	if level >= len(s.decisions) {
		return
	}
	keep := s.decisions[level]
	for _, l := range s.trail[keep:] {
		s.values[l], s.values[l.Not()] = 0, 0
		s.phases[l.Node()] = !l.Negated()
		s.enqueue(int32(l.Node()))
	}
	s.trail, s.decisions, s.propagated = s.trail[:keep], s.decisions[:level], keep
}

// propagate assigns what the clauses force, and returns one that is false if it meets one.
func (s *search) propagate() clauseRef {
	values := s.values
	for s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].Not()
		s.propagated++
		watches := s.watches[falsified]
		s.work += Budget(2 + len(watches))
		kept := 0
	visit:
		for i, w := range watches {
			watches[kept] = w
			if values[w.other] > 0 {
				kept++
				continue
			}
			if !w.binary {
				clause := s.literals(w.clause)
				w.other = clause[0] ^ clause[1] ^ falsified
				if watches[kept].other = w.other; values[w.other] > 0 {
					kept++
					continue
				}
				for k := 2; k < len(clause); k++ {
					if l := clause[k]; values[l] >= 0 {
						clause[0], clause[1], clause[k] = w.other, l, falsified
						s.watches[l] = append(s.watches[l], w)
						continue visit
					}
				}
			}
			kept++
			if values[w.other] < 0 {
				s.watches[falsified] = append(watches[:kept], watches[i+1:]...)
				return w.clause
			}
			s.assign(w.other, w.clause)
		}
		s.watches[falsified] = watches[:kept]
	}
	return noClause
}

func (s *search) run(ctx context.Context, budget *Budget, assumed []literal) (bool, error) {
	defer func() { *budget, s.work = *budget-s.work, 0 }()
	if err := ctx.Err(); err != nil {
		return false, err
	}
	const pollWork = 1 << 18 // some milliseconds
	sinceRestart, polled := 0, s.work
	for !s.contradicts {
		if s.work > polled+pollWork {
			polled = s.work
			if err := ctx.Err(); err != nil {
				return false, err
			}
		}
		if conflict := s.propagate(); conflict != noClause {
			if s.contradicts = len(s.decisions) == 0; !s.contradicts {
				s.learn(conflict)
			}
			sinceRestart++
			continue
		}
		switch {
		case s.work > *budget:
			return false, ErrBudget
		case s.conflicts >= s.nextReduction:
			s.backtrack(0)
			s.reduce()
			s.nextReduction = s.conflicts + 2000 + s.conflicts/16
		case sinceRestart >= 32 && s.recentGlue > 1.1*s.typicalGlue:
			s.backtrack(0)
			sinceRestart = 0
		}
		var decision literal
		if level := len(s.decisions); level < len(assumed) {
			if decision = assumed[level]; s.values[decision] < 0 {
				return false, nil
			}
		} else if len(s.trail) == len(s.levels) {
			return true, nil
		} else {
			decision = s.mostActive()
		}
		s.decisions = append(s.decisions, len(s.trail))
		if s.values[decision] == 0 {
			s.assign(decision, noClause)
		}
	}
	return false, nil
}

func (s *search) mostActive() literal {
	for {
		s.work += 4
		if v := s.pop(); s.values[v<<1] == 0 {
			return (literal(v) << 1).Is(s.phases[v])
		}
	}
}
