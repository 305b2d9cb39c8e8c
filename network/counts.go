package network

import (
	"encoding/binary"
	"hash/maphash"
	"slices"
)

var formulaSeed = maphash.MakeSeed()

// hash is the same for formulas that are written alike. It reads their first few levels only, so that a rule of
// deeply nested counts takes linear time.
func (f Formula) hash(levels int) uint64 {
	data := binary.AppendVarint([]byte{byte(f.Op)}, int64(f.N))
	for i := 0; i < len(f.Args) && levels > 0; i++ {
		data = binary.AppendUvarint(data, f.Args[i].hash(levels-1))
	}
	return maphash.Bytes(formulaSeed, data)
}

func (f Formula) equal(other Formula) bool {
	return f.Op == other.Op && f.N == other.N && slices.EqualFunc(f.Args, other.Args, Formula.equal)
}

// hasRepeat reports whether two arguments are written alike.
func hasRepeat(args []Formula) bool {
	const levels = 8 // more would take longer to hash, and fewer would leave more to compare in full
	seen := map[uint64][]Formula{}
	for _, arg := range args {
		key := arg.hash(levels)
		if slices.ContainsFunc(seen[key], arg.equal) {
			return true
		}
		seen[key] = append(seen[key], arg)
	}
	return false
}

// maxExpandedTerms is how much a rule may grow before it keeps its counts, trading the file's size against the tools
// that can read it. Every count of up to 24 inputs stays below it.
const maxExpandedTerms = 20_000

// withoutCounts returns a formula that bnetNotation writes with &, | and ! alone or, if that would be too long, the
// formula itself and false.
func withoutCounts(f Formula) (Formula, bool) {
	limit := maxExpandedTerms + f.Size()
	if plain := expand(f, limit); plain.terms <= limit {
		return plain.Formula, true
	}
	return f, false
}

// sizedFormula is a formula with its number of terms as it is written. It shares subformulas, so Size could take
// exponential time.
type sizedFormula struct {
	Formula
	terms int
}

// join returns the formula for at least so many of the arguments.
func join(least int, args ...sizedFormula) sizedFormula {
	const saturated = 1 << 40 // above any limit, and far from overflow
	joined := sizedFormula{Formula: Formula{Op: AtLeast, N: least}}
	for _, arg := range args {
		joined.Args = append(joined.Args, arg.Formula)
		joined.terms = min(joined.terms+arg.terms, saturated)
	}
	return joined
}

// expand rewrites the counts in a formula. Once the result is sure to pass the limit, only its size means anything.
func expand(f Formula, limit int) sizedFormula {
	if _, settled := f.Settled(); settled || f.Op == Neuron {
		return sizedFormula{f, 1}
	}
	args := make([]sizedFormula, len(f.Args))
	for i, arg := range f.Args {
		args[i] = expand(arg, limit)
	}
	switch n := len(args); {
	case f.Op == Not:
		return sizedFormula{args[0].Not(), args[0].terms}
	case f.Op == AtLeast && (f.N == 1 || f.N == n || writtenAsProducts(f)):
		return join(f.N, args...)
	case n*min(f.N, n-f.N) > limit: // too large to be worth building
		return sizedFormula{terms: limit + 1}
	}
	counts := atLeast(args, max(f.N, 1), min(f.N+1, len(args)))
	if f.Op == AtLeast {
		return counts[f.N]
	}
	var bounds []sizedFormula // exactly N is at least N, and not at least N+1
	if f.N > 0 {
		bounds = append(bounds, counts[f.N])
	}
	if f.N < len(args) {
		bounds = append(bounds, sizedFormula{counts[f.N+1].Not(), counts[f.N+1].terms})
	}
	return join(len(bounds), bounds...)
}

// atLeast returns, for each k in a range, the formula for k or more of the arguments. This is the totalizer
// construction: it splits them in half, and takes every way to share k between the halves.
func atLeast(args []sizedFormula, from, to int) map[int]sizedFormula {
	if len(args) == 1 {
		return map[int]sizedFormula{1: args[0]}
	}
	half := len(args) / 2
	rest := len(args) - half
	left := atLeast(args[:half], max(from-rest, 1), min(to, half))
	right := atLeast(args[half:], max(from-half, 1), min(to, rest))
	counts := map[int]sizedFormula{}
	for k := from; k <= to; k++ {
		var ways []sizedFormula
		for share := max(k-rest, 0); share <= min(k, half); share++ {
			switch share {
			case 0:
				ways = append(ways, right[k])
			case k:
				ways = append(ways, left[k])
			default:
				ways = append(ways, join(2, left[share], right[k-share]))
			}
		}
		counts[k] = join(1, ways...)
	}
	return counts
}
