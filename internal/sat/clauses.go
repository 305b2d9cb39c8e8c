package sat

import "slices"

// clauseRef is the index of a clause in the arena. A header comes before its literals: its length, its glue, and
// whether it was used since the last reduction. Glue is the number of decision levels in a clause when it was learnt.
type clauseRef uint32

const (
	noClause     = ^clauseRef(0)
	glueField    = 1 // 0 for a clause that was given and not learnt
	usedField    = 2
	headerFields = 3
)

// watch is a clause that needs a visit when a literal becomes false, unless other (the blocking literal) is true.
type watch struct {
	clause clauseRef
	other  literal
	binary bool
}

type clauses struct {
	arena   []literal
	watches [][]watch // by literal
}

func (c *clauses) literals(ref clauseRef) []literal {
	return c.arena[ref+headerFields:][:c.arena[ref]]
}

func (c *clauses) touch(ref clauseRef) { c.arena[ref+usedField] = 1 }

// store adds a clause, and watches its first two literals.
func (c *clauses) store(literals []literal, glue int) clauseRef {
	ref, first, second := clauseRef(len(c.arena)), literals[0], literals[1]
	c.arena = append(c.arena, literal(len(literals)), literal(glue), 0)
	c.arena = append(c.arena, literals...)
	c.watch(first, watch{ref, second, len(literals) == 2})
	c.watch(second, watch{ref, first, len(literals) == 2})
	return ref
}

func (c *clauses) watch(l literal, w watch) {
	if c.watches[l] == nil {
		c.watches[l] = make([]watch, 0, 4) // saves the first steps of growth
	}
	c.watches[l] = append(c.watches[l], w)
}

// keptGlue is the glue up to which a learnt clause is never deleted. These are the "glue clauses" of Glucose.
const keptGlue = 2

// reduce deletes the learnt clauses that were not used since the last reduction, except for about the quarter with
// the lowest glue. It also removes satisfied clauses and false literals, so the solver must be at level 0.
func (s *search) reduce() {
	old := clauses{arena: s.arena}
	var all []clauseRef
	var glues []literal
	for ref := clauseRef(0); int(ref) < len(old.arena); ref += headerFields + clauseRef(old.arena[ref]) {
		all = append(all, ref)
		if glue := old.arena[ref+glueField]; glue > keptGlue {
			glues = append(glues, glue)
		}
	}
	slices.Sort(glues)
	s.work += Budget(len(old.arena))
	s.arena = make([]literal, 0, len(old.arena))
	for l := range s.watches {
		s.watches[l] = s.watches[l][:0]
	}
	isTrue := func(l literal) bool { return s.values[l] > 0 }
	isFalse := func(l literal) bool { return s.values[l] < 0 }
	for _, ref := range all {
		literals := old.literals(ref)
		glue := old.arena[ref+glueField]
		used := old.arena[ref+usedField] == 1
		stale := glue > keptGlue && !used && glue >= glues[len(glues)/4]
		if stale || slices.ContainsFunc(literals, isTrue) {
			continue
		}
		s.store(slices.DeleteFunc(literals, isFalse), int(glue))
	}
}
