package sat

// mark is what conflict analysis knows of a variable.
type mark uint8

const (
	unmarked mark = iota
	implied       // in the learnt clause, or implied by it
	needed        // not implied by it
)

// analysis is the working space for learning from a conflict.
type analysis struct {
	marks       []mark
	marked      []int
	learnt      []literal
	levelStamps []int // by decision level: the last conflict whose learnt clause had a literal there
}

func (s *search) mark(v int, m mark) {
	s.marks[v] = m
	s.marked = append(s.marked, v)
}

// learn resolves the conflict back to its first unique implication point, jumps back, and asserts the new clause.
func (s *search) learn(conflict clauseRef) {
	s.conflicts++
	level := int32(len(s.decisions))
	learnt := append(s.learnt[:0], 0) // the first place is for the asserting literal
	open := 0                         // literals of this level that are still to be resolved
	at := len(s.trail)
	for clause := conflict; ; clause = s.reasons[s.trail[at].Node()] {
		s.touch(clause)
		for _, l := range s.literals(clause) {
			s.work += literalWork
			if v := l.Node(); s.marks[v] == unmarked && s.levels[v] > 0 {
				s.mark(v, implied)
				s.bump(int32(v))
				if s.levels[v] == level {
					open++
				} else {
					learnt = append(learnt, l)
				}
			}
		}
		at--
		for s.marks[s.trail[at].Node()] == unmarked {
			at--
		}
		open--
		if open == 0 {
			break
		}
	}
	learnt[0] = s.trail[at].Not()

	glue := s.stampLevels(learnt)
	kept := learnt[:1]
	for _, l := range learnt[1:] {
		if !s.redundant(l.Node(), 0) {
			kept = append(kept, l)
		}
	}
	s.learnt = kept
	for _, v := range s.marked {
		s.marks[v] = unmarked
	}
	s.marked = s.marked[:0]
	s.decay()
	s.recentGlue += (float64(glue) - s.recentGlue) / recentConflicts
	s.typicalGlue += (float64(glue) - s.typicalGlue) / float64(min(s.conflicts, typicalConflicts))

	if len(kept) == 1 {
		s.backtrack(0)
		s.assign(kept[0], noClause)
		return
	}
	// The second watch must be the literal of the highest remaining level, which is the level to jump back to.
	for i := 2; i < len(kept); i++ {
		if s.levels[kept[i].Node()] > s.levels[kept[1].Node()] {
			kept[1], kept[i] = kept[i], kept[1]
		}
	}
	s.backtrack(int(s.levels[kept[1].Node()]))
	s.assign(kept[0], s.store(kept, glue))
}

// stampLevels notes the decision levels of the literals, and returns how many there are: the clause's glue.
func (s *search) stampLevels(literals []literal) (glue int) {
	for len(s.levelStamps) <= len(s.decisions) {
		s.levelStamps = append(s.levelStamps, 0)
	}
	for _, l := range literals {
		if stamp := &s.levelStamps[s.levels[l.Node()]]; *stamp != s.conflicts {
			*stamp = s.conflicts
			glue++
		}
	}
	return glue
}

// maxRedundantDepth bounds the recursion of redundant. Giving up only leaves a learnt clause longer than it could be.
const maxRedundantDepth = 100

// redundant reports whether the rest of the learnt clause implies the variable's value. This is MiniSat's recursive
// clause minimisation.
func (s *search) redundant(v, depth int) bool {
	if s.reasons[v] == noClause || depth > maxRedundantDepth || s.levelStamps[s.levels[v]] != s.conflicts {
		return false
	}
	for _, l := range s.literals(s.reasons[v]) {
		s.work++
		u := l.Node()
		if u == v || s.levels[u] == 0 || s.marks[u] == implied {
			continue
		}
		if s.marks[u] == needed {
			return false
		}
		if !s.redundant(u, depth+1) {
			s.mark(u, needed)
			return false
		}
		s.mark(u, implied)
	}
	return true
}
