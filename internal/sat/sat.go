// Package sat decides whether a circuit's unknowns can be set to meet a list of clauses.
//
// It is a CDCL (conflict-driven clause learning) solver with the usual parts: two watched literals, first-UIP
// learning, VSIDS, phase saving, and restarts and clause deletion guided by glue (literal block distance). Unlike
// most, it counts its own work. A search therefore ends at the same point on every machine, which a limit on time
// cannot give.
package sat

import (
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/ashinami/internal/logic"
)

// Budget is an amount of work that is left. One unit is about one visit to a clause.
type Budget int64

// ErrBudget reports that a search was stopped before it had an answer.
var ErrBudget = errors.New("the search ran out of effort")

// Solver is a growing circuit, and clauses over its signals. The zero value is not usable.
type Solver struct {
	*logic.Circuit
	search
	model  []int8
	clause []logic.Signal
}

// New returns a solver with no clauses.
func New() *Solver {
	circuit, _ := logic.New(0)
	s := &Solver{Circuit: circuit, search: newSearch()}
	s.addVariable()
	s.assign(logic.True, noClause)
	return s
}

// Unknowns returns n new unknowns.
func (s *Solver) Unknowns(n int) []logic.Signal {
	signals := make([]logic.Signal, n)
	for i := range signals {
		signals[i] = s.Unknown()
	}
	return signals
}

// Require adds the clause that at least one of the signals is true.
func (s *Solver) Require(signals ...logic.Signal) {
	s.Encode()
	s.clause = append(s.clause[:0], signals...)
	s.addClause(s.clause)
}

// Solve reports whether the clauses can be met with the assumed signals true, and takes its work from the budget.
func (s *Solver) Solve(ctx context.Context, budget *Budget, assumed ...logic.Signal) (bool, error) {
	s.Encode()
	met, err := s.run(ctx, budget, assumed)
	if met {
		s.model = append(s.model[:0], s.values...)
	}
	s.backtrack(0)
	return met, err
}

// Value returns a signal's value in the last solution.
func (s *Solver) Value(signal logic.Signal) bool { return s.model[signal] > 0 }

// GateBytes is about the most memory that a gate takes, with its variable and clauses.
const GateBytes = 1000

// Estimates of memory. They allow for the copies that are made when the solver's lists grow, and when it deletes
// clauses.
const (
	nodeBytes    = 260 // for a node of the circuit, with its variable
	literalBytes = 20  // for an entry in the arena of clauses
)

// Bytes is about the most memory that the solver takes as it stands.
func (s *Solver) Bytes() int64 { return nodeBytes*int64(s.Nodes()) + literalBytes*int64(len(s.arena)) }

// Encode is the Tseitin encoding: each new node gets a variable, and each new gate a clause for each prime implicant
// of its function and of the negation. Require and Solve call it themselves.
func (s *Solver) Encode() {
	for node := len(s.levels); node < s.Nodes(); node++ {
		s.addVariable()
		gate := s.Gates[node-1]
		if gate == (logic.Gate{}) {
			s.bump(int32(node)) // unknowns decide everything else, so they are tried first
			continue
		}
		for _, p := range primes()[gate.Table] {
			s.clause = append(s.clause[:0], (logic.Signal(node) << 1).Is(p.output))
			for i, in := range gate.In {
				if p.fixed>>(2-i)&1 == 1 {
					s.clause = append(s.clause, (logic.Signal(in) << 1).Is(p.values>>(2-i)&1 == 0))
				}
			}
			s.addClause(s.clause)
		}
	}
}

// prime is a prime implicant: a minimal set of input values that decides a gate's output.
type prime struct {
	fixed, values uint8 // which inputs it sets, and to what; the first input is bit 2
	output        bool
}

// primes returns the prime implicants of every truth table.
var primes = sync.OnceValue(func() (byTable [256][]prime) {
	for table := range byTable {
		for _, fixed := range []uint8{0, 1, 2, 4, 3, 5, 6, 7} { // smaller sets first
			for values := range uint8(8) {
				var rows int
				for row := range uint8(8) {
					if row&fixed == values {
						rows |= 1 << row
					}
				}
				covers := func(p prime) bool { return p.fixed&^fixed == 0 && values&p.fixed == p.values }
				on := table & rows
				decides := rows != 0 && (on == 0 || on == rows)
				if decides && !slices.ContainsFunc(byTable[table], covers) {
					byTable[table] = append(byTable[table], prime{fixed, values, on != 0})
				}
			}
		}
	}
	return byTable
})
