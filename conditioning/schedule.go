package conditioning

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// MaxRunBlock is the longest block in which each type's trials come in one run, as in calmr. A longer one would hardly
// be interleaved: 40A/41B is a single block.
const MaxRunBlock = 10

// Blocks is the number of equal blocks in the phase: the greatest common divisor of its counts.
func (p *Phase) Blocks() int {
	divisor := 0
	for _, t := range p.Types {
		for rest := t.Count; rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	return divisor
}

// Spread reports whether the phase's types are spaced evenly through its blocks, which are too long for runs.
func (p *Phase) Spread() bool { return !p.Shuffled && p.Trials()/p.Blocks() > MaxRunBlock }

// Order yields the index of each trial's type, in a phase that is not shuffled.
func (p *Phase) Order() iter.Seq[int] {
	return func(yield func(int) bool) {
		b := newBlocks(p)
		for i := range p.Types {
			b.kinds = append(b.kinds, &Kind{Index: i})
		}
		subject := Subject{schedule: schedule{ahead: []blocks{b}}}
		for subject.Next() && yield(subject.Trial.Index) {
		}
	}
}

// blocks is a phase as a number of equal blocks.
type blocks struct {
	kinds            []*Kind
	shares           []int // each kind's trials in a block
	commonest        int   // the first kind with the largest share
	size             int
	count            int
	shuffled, spread bool
}

// newBlocks leaves the kinds to its caller.
func newBlocks(p *Phase) blocks {
	b := blocks{count: p.Blocks(), shuffled: p.Shuffled && len(p.Types) > 1, spread: p.Spread()}
	for _, t := range p.Types {
		b.shares = append(b.shares, t.Count/b.count)
	}
	b.size = p.Trials() / b.count
	b.commonest = slices.Index(b.shares, slices.Max(b.shares))
	return b
}

// schedule draws trials one at a time, in constant memory.
type schedule struct {
	blocks              // the phase under way
	ahead      []blocks // those after it
	trialsLeft int      // in the phase
	kind, run  int      // in runs: the current kind, and its trials so far
	left       []int    // otherwise: each kind's trials left in the block
	random     *rand.Rand
}

// nextInRun returns the place of the next trial's kind, in a block of runs.
func (s *schedule) nextInRun() int {
	i := s.kind
	s.run++
	if s.run == s.shares[i] {
		s.kind, s.run = i+1, 0
		if s.kind == len(s.shares) {
			s.kind = 0
		}
	}
	return i
}

// takeFromBlock takes one of the trials that are left in the block: any of them, or the one that is due.
func (s *schedule) takeFromBlock() (i int) {
	inBlock := (s.trialsLeft-1)%s.size + 1
	if inBlock == s.size {
		s.left = append(s.left[:0], s.shares...)
	}
	if s.shuffled {
		for draw := s.random.IntN(inBlock); draw >= s.left[i]; i++ {
			draw -= s.left[i]
		}
	} else {
		i = s.due()
	}
	s.left[i]--
	return i
}

// due returns the kind that comes next in a spread block. A kind's n trials divide the block into n equal parts. Up to
// the commonest kind, each trial opens its part, and after it each closes its part. So a lone probe that is written
// first or last stays there.
func (s *schedule) due() int {
	best, bestPart := -1, 0
	for i, share := range s.shares {
		if s.left[i] == 0 {
			continue
		}
		part, closes := share-s.left[i], i > s.commonest
		if closes {
			part++
		}
		if best >= 0 {
			later := part*s.shares[best] - bestPart*share // compares part/share with the best's
			winsTie := closes && best <= s.commonest      // a part closes before the next opens
			if later > 0 || later == 0 && !winsTie {
				continue
			}
		}
		best, bestPart = i, part
	}
	return best
}
