package sat

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/nettest"
)

func solve(t *testing.T, s *Solver, assumed ...logic.Signal) bool {
	t.Helper()
	budget := Budget(math.MaxInt64)
	met, err := s.Solve(t.Context(), &budget, assumed...)
	if err != nil {
		t.Fatal(err)
	}
	return met
}

// Clauses arrive in rounds, up to the density at which random formulas are hardest, so that the solver has to
// restart, forget clauses and carry its state from one call to the next.
func TestAgreesWithGini(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(150) {
		r := nettest.Rand(seed)
		s := New()
		unknowns := s.Unknowns(3 + int(seed*seed/130))
		draw := func() logic.Signal { return unknowns[r.IntN(len(unknowns))].Is(r.IntN(2) == 0) }
		var clauses [][]logic.Signal
		for range 9 {
			for range len(unknowns) / 2 {
				clause := []logic.Signal{draw(), draw(), draw()}
				clauses = append(clauses, clause)
				s.Require(clause...)
			}
			assumed := []logic.Signal{draw(), draw()}
			assumed = assumed[:r.IntN(3)]
			all := slices.Concat(clauses, slices.Collect(slices.Chunk(assumed, 1)))
			peer := gini.New()
			for _, clause := range all {
				for _, l := range clause {
					peer.Add(z.Lit(l))
				}
				peer.Add(0)
			}
			want := peer.Solve() == 1
			got := solve(t, s, assumed...)
			answers[got]++
			if got != want {
				t.Fatalf("seed %d: got %v, want %v", seed, got, want)
			}
			for _, clause := range all {
				if got && !slices.ContainsFunc(clause, s.Value) {
					t.Fatalf("seed %d: the solution leaves %v false", seed, clause)
				}
			}
		}
	}
	if answers[true] < 100 || answers[false] < 100 {
		t.Errorf("the answers were one-sided: %v", answers)
	}
}

func TestEveryGateIsEncoded(t *testing.T) {
	for table := range 256 {
		s := New()
		x := s.Unknowns(3)
		gate := s.Gate(logic.Table(table), x[0], x[1], x[2])
		for row := range 8 {
			inputs := []logic.Signal{x[0].Is(row&4 != 0), x[1].Is(row&2 != 0), x[2].Is(row&1 != 0)}
			right := gate.Is(table>>row&1 == 1)
			if !solve(t, s, append(inputs, right)...) || solve(t, s, append(inputs, right.Not())...) {
				t.Fatalf("table %#x is wrong in row %d", table, row)
			}
		}
	}
}

func TestBudgetStopsAndResumes(t *testing.T) {
	const holes = 7
	s := New()
	tenants := make([][]logic.Signal, holes)
	for range holes + 1 {
		pigeon := s.Unknowns(holes)
		s.Require(pigeon...)
		for hole, here := range pigeon {
			tenants[hole] = append(tenants[hole], here)
		}
	}
	for _, pigeons := range tenants {
		s.Require(s.Tally(pigeons, 2)[2].Not())
	}
	budget := Budget(10_000)
	if _, err := s.Solve(t.Context(), &budget); !errors.Is(err, ErrBudget) || budget > 0 {
		t.Fatalf("got %v with %d left", err, budget)
	}
	if solve(t, s) {
		t.Error("eight pigeons fitted in seven holes")
	}
}
