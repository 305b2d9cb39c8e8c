package conditioning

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
	groupName string
	bounded   Bounded // the learner, if it is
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
	var i int
	if s.shuffled || s.spread {
		i = s.takeFromBlock()
	} else {
		i = s.nextInRun()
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

// Err returns a *Saturation if the learner has left its range in any trial so far.
func (s *Subject) Err() error {
	if s.bounded == nil || s.bounded.Saturation() == nil {
		return nil
	}
	fault := *s.bounded.Saturation()
	fault.Group, fault.Subject = s.groupName, s.Number+1
	return &fault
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
