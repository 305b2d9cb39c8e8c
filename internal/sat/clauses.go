package sat

import "slices"

// clauseRef is the place of a clause in the arena. Its length, its glue and a flag for recent use come first.
type clauseRef uint32

const (
	noClause     = ^clauseRef(0)
	glueField    = 1 // 0 for a clause that was given and not learnt
	usedField    = 2
	headerFields = 3
)

// watch is a clause that needs a visit when a literal becomes false, unless the other literal is true.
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
	c.arena = append(append(c.arena, literal(len(literals)), literal(glue), 0), literals...)
	c.watch(first, watch{ref, second, len(literals) == 2})
	c.watch(second, watch{ref, first, len(literals) == 2})
	return ref
}

func (c *clauses) watch(l literal, w watch) {
	if c.watches[l] == nil {
		c.watches[l] = make([]watch, 0, 4)
	}
	c.watches[l] = append(c.watches[l], w)
}

// reduce forgets the learnt clauses of high glue that were not used lately, and all that is settled at level 0.
func (s *search) reduce() {
	old := clauses{arena: s.arena}
	var all []clauseRef
	var glues []literal
	for ref := clauseRef(0); int(ref) < len(old.arena); ref += headerFields + clauseRef(old.arena[ref]) {
		all = append(all, ref)
		if glue := old.arena[ref+glueField]; glue > 2 {
			glues = append(glues, glue)
		}
	}
	slices.Sort(glues)
	s.work += Budget(len(old.arena))
	s.arena = make([]literal, 0, len(old.arena))
	for l := range s.watches {
		s.watches[l] = s.watches[l][:0]
	}
	for _, ref := range all {
		literals, glue, used := old.literals(ref), old.arena[ref+glueField], old.arena[ref+usedField] == 1
		if glue > 2 && !used && glue >= glues[len(glues)/4] || slices.ContainsFunc(literals, func(l literal) bool { return s.values[l] > 0 }) {
			continue
		}
		s.store(slices.DeleteFunc(literals, func(l literal) bool { return s.values[l] < 0 }), int(glue))
	}
}
