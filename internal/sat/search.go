package sat

import (
	"context"
	"slices"

	"example.com/ashinami/internal/logic"
)

type literal = logic.Signal

// The solver restarts as Glucose does: when the moving average of glue over recent conflicts rises above the average
// over many, a sign that it is learning poor clauses.
const (
	recentConflicts  = 32   // the span of the fast average
	typicalConflicts = 8192 // the span of the slow one
	restartMargin    = 1.1  // how far the fast one must rise; a lower margin restarts more often
	restartGap       = 32   // the fewest conflicts between restarts, which gives the fast average time to change
)

// Learnt clauses are reduced after reductionGap conflicts, plus one for every reductionGrowth so far. Fewer clauses
// propagate faster, but a hard problem needs to keep more, so the gap grows.
const (
	reductionGap    = 2000
	reductionGrowth = 16
)

// The work that is charged for steps other than a visit to a clause, in rough proportion to their time. Changing
// these changes where a budget ends, and so which designs are found.
const (
	addClauseWork = 8
	literalWork   = 2 // to propagate a literal, or to resolve on one
	heapPopWork   = 4
)

// search is the solver's state between calls: the clauses, and a trail of assignments that is at level 0.
type search struct {
	clauses
	order
	values        []int8 // by literal: 1 true, -1 false, 0 open
	levels        []int32
	reasons       []clauseRef
	phases        []bool // each variable's last value
	trail         []literal
	decisions     []int  // where each level starts in the trail
	propagated    int    // how much of the trail has been propagated
	unsatisfiable bool   // whatever is assumed
	work          Budget // done, and not yet charged

	conflicts, nextReduction int
	recentGlue, typicalGlue  float64
	analysis
}

func newSearch() search { return search{order: order{increment: 1}, nextReduction: reductionGap} }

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
	s.work += addClauseWork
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
		s.unsatisfiable = true
	case 1:
		s.assign(open[0], noClause)
	default:
		s.store(open, 0)
	}
}

func (s *search) assign(l literal, reason clauseRef) {
	s.values[l], s.values[l.Not()] = 1, -1
	s.levels[l.Node()] = int32(len(s.decisions))
	s.reasons[l.Node()] = reason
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
	s.trail = s.trail[:keep]
	s.decisions = s.decisions[:level]
	s.propagated = keep
}

// propagate is unit propagation with two watched literals. It returns a clause that has become false, or noClause.
func (s *search) propagate() clauseRef {
	values := s.values
	for s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].Not()
		s.propagated++
		watches := s.watches[falsified]
		s.work += Budget(literalWork + len(watches))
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
				w.other = clause[0] ^ clause[1] ^ falsified // the other watched literal, without a branch
				watches[kept].other = w.other
				if values[w.other] > 0 {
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

// run is the main loop of CDCL. The assumptions are the first decisions, one to a level.
func (s *search) run(ctx context.Context, budget *Budget, assumed []literal) (bool, error) {
	defer func() {
		*budget -= s.work
		s.work = 0
	}()
	if err := ctx.Err(); err != nil {
		return false, err
	}
	const pollWork = 1 << 18 // some milliseconds
	sinceRestart, polled := 0, s.work
	for !s.unsatisfiable {
		if s.work > polled+pollWork {
			polled = s.work
			if err := ctx.Err(); err != nil {
				return false, err
			}
		}
		if conflict := s.propagate(); conflict != noClause {
			if len(s.decisions) == 0 {
				s.unsatisfiable = true
			} else {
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
			s.nextReduction = s.conflicts + reductionGap + s.conflicts/reductionGrowth
		case sinceRestart >= restartGap && s.recentGlue > restartMargin*s.typicalGlue:
			s.backtrack(0)
			sinceRestart = 0
		}
		var decision literal
		if level := len(s.decisions); level < len(assumed) {
			decision = assumed[level]
			if s.values[decision] < 0 {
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

// mostActive returns the most active variable that is open, with the value that it last had (phase saving).
func (s *search) mostActive() literal {
	for {
		s.work += heapPopWork
		v := s.pop()
		if s.values[v<<1] == 0 {
			return (literal(v) << 1).Is(s.phases[v])
		}
	}
}
