package conditioning

import "math/rand/v2"

// Subject is a learner on its way through a group's trials:
//
//	for subject.Next() {
//		response := subject.Run(nil)
//	}
type Subject struct {
	Group, Number int
	Learner
	// Trial is the one that Next chose.
	Trial Trial
	schedule
}

// schedule draws trials one at a time, in constant memory.
type schedule struct {
	blocks              // the phase under way
	ahead      []blocks // those after it
	trialsLeft int      // in the phase
	kind, run  int      // in a fixed order: the current kind, and its trials so far
	left       []int    // in a shuffled one: each kind's trials left in the block
	random     *rand.Rand
}

// Next chooses the next trial, and reports whether there is one.
func (s *Subject) Next() bool {
	if s.trialsLeft == 0 {
		if len(s.ahead) == 0 {
			return false
		}
		s.blocks, s.ahead = s.ahead[0], s.ahead[1:]
		s.trialsLeft = s.size * s.count
	}
	i := s.kind
	if s.shuffled {
		i = s.drawKind()
	} else if s.run++; s.run == s.shares[i] {
		if s.kind, s.run = i+1, 0; s.kind == len(s.shares) {
			s.kind = 0
		}
	}
	s.trialsLeft--
	s.Trial.Number++
	s.Impose(s.kinds[i])
	return true
}

// Impose replaces the trial that Next chose by one of another kind of the same group.
func (s *Subject) Impose(kind *Kind) {
	t := &s.Trial
	t.Kind = kind
	t.Reinforced = kind.chance == 1 || kind.chance > 0 && s.random.Float64() < kind.chance
	if len(kind.durations)+len(t.Durations) > 0 {
		s.drawDurations()
	}
}

// Run presents the trial, and returns the response.
func (s *Subject) Run(trace *Trace) float64 { return s.Present(&s.Trial, trace) }

// drawKind draws from the block without replacement.
func (s *schedule) drawKind() (i int) {
	inBlock := (s.trialsLeft-1)%s.size + 1
	if inBlock == s.size {
		s.left = append(s.left[:0], s.shares...)
	}
	for draw := s.random.IntN(inBlock); draw >= s.left[i]; i++ {
		draw -= s.left[i]
	}
	s.left[i]--
	return i
}

// drawDurations gives stimuli that share one written duration the same draw.
func (s *Subject) drawDurations() {
	t := &s.Trial
	t.Durations = t.Durations[:0]
draw:
	for i, d := range t.durations {
		for j, earlier := range t.durations[:i] {
			if d.sharesDraw(earlier) {
				t.Durations = append(t.Durations, t.Durations[j])
				continue draw
			}
		}
		t.Durations = append(t.Durations, d.draw(s.random))
	}
}
