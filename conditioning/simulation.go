package conditioning

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"example.com/ashinami/internal/parallel"
)

// Simulation is an experiment that is ready to run on a model.
type Simulation struct {
	*Experiment
	// Progress, if not nil, is told the share of the subjects that have begun. Any goroutine may call it.
	Progress func(share float64)

	model Model
	plans []plan // for each group
}

// plan is a group's phases, laid out for running.
type plan struct {
	kinds  []*Kind
	phases []blocks
	trials int
	stream uint64 // sets the group's random numbers apart
}

// NewSimulation prepares an experiment to run on a model that was set up for it.
func NewSimulation(e *Experiment, model Model) (*Simulation, error) {
	if e.Subjects < 1 || e.Subjects > MaxSubjects {
		return nil, fmt.Errorf("a group has 1 to %d subjects, not %d", MaxSubjects, e.Subjects)
	}
	if err := e.CheckParameters(); err != nil {
		return nil, err
	}
	s := &Simulation{Experiment: e, model: model}
	var trials float64
	for _, g := range e.Groups {
		trials += float64(g.Trials()) * float64(e.Subjects)
	}
	if trials > MaxAllTrials {
		return nil, e.Groups[0].Phases[0].Position.Errorf("the subjects have %.3g trials between them, and the limit is %g; lower the counts or the subjects", trials, float64(MaxAllTrials))
	}
	for _, g := range e.Groups {
		name := fnv.New64a()
		name.Write([]byte(g.Name))
		p := plan{trials: g.Trials(), stream: name.Sum64()}
		for i := range g.Phases {
			phase := &g.Phases[i]
			b := newBlocks(phase)
			for t := range phase.Types {
				kind, err := e.newKind(&g, phase, &phase.Types[t])
				if err != nil {
					return nil, err
				}
				kind.Index = len(p.kinds)
				p.kinds = append(p.kinds, kind)
				b.kinds = append(b.kinds, kind)
			}
			p.phases = append(p.phases, b)
		}
		s.plans = append(s.plans, p)
	}
	return s, nil
}

func (e *Experiment) newKind(g *Group, phase *Phase, t *TrialType) (*Kind, error) {
	indices := func(names []string) (found []int) {
		for _, name := range names {
			i, _ := slices.BinarySearch(g.Stimuli, name)
			found = append(found, i)
		}
		return found
	}
	k := &Kind{Phase: phase, Type: t, Probe: t.Probe, Stimuli: indices(t.Stimuli())}
	if t.HasUS() {
		k.chance = phase.Reinforcement
	}
	for p, period := range t.Periods {
		if len(period.Stimuli) > 0 {
			k.Episodes = append(k.Episodes, Episode{indices(period.Stimuli), period.US || t.Periods[min(p+1, len(t.Periods)-1)].US})
		}
	}
	if e.Model.Timed {
		var err error
		k.durations, err = e.DurationsOf(phase, t)
		if err != nil {
			return nil, phase.Position.Errorf("%v", err)
		}
	}
	return k, nil
}

// Kinds lists a group's trial types, phase by phase.
func (s *Simulation) Kinds(group int) []*Kind { return s.plans[group].kinds }

// Shortest is the least seconds for which any stimulus is on, in a timed model.
func (s *Simulation) Shortest() float64 {
	seconds := MaxDuration
	for _, p := range s.plans {
		for _, kind := range p.kinds {
			for _, d := range kind.durations {
				seconds = min(seconds, slices.Min(d.Seconds))
			}
		}
	}
	return seconds
}

// Subject returns a subject of a group, both counted from 0, before its first trial. Its random numbers depend only
// on the seed, the group's name and its own number, and its order of trials is the same under every model.
func (s *Simulation) Subject(group, number int) *Subject {
	p := &s.plans[group]
	seeds := rand.NewPCG(s.Seed^p.stream, uint64(number))
	generator := func() *rand.Rand { return rand.New(rand.NewPCG(seeds.Uint64(), seeds.Uint64())) }
	subject := &Subject{Group: group, Number: number, schedule: schedule{ahead: p.phases, random: generator()}}
	subject.Learner = s.model.Learner(&s.Groups[group], generator())
	subject.groupName = s.Groups[group].Name
	subject.bounded, _ = subject.Learner.(Bounded)
	return subject
}

// Run takes every subject through run, on all cores. Subjects come in batches, which are numbered by the experiment
// alone; what each batch emits is consumed in order of group and subject.
func Run[T any](ctx context.Context, s *Simulation, run func(ctx context.Context, batch Batch, emit func(T) error) error, consume func(T) error) error {
	const trialsInBatch = 2048 // enough to outweigh the cost of handing a batch to a core
	starts := []int{0}         // each group's first batch
	size := func(group int) int { return max(trialsInBatch/s.plans[group].trials, 1) }
	for g := range s.plans {
		starts = append(starts, starts[g]+(s.Subjects+size(g)-1)/size(g))
	}
	return parallel.Ordered(ctx, starts[len(s.plans)], func(ctx context.Context, job int, emit func(T) error) error {
		if s.Progress != nil {
			s.Progress(float64(job) / float64(starts[len(s.plans)]))
		}
		next, _ := slices.BinarySearch(starts, job+1)
		group := next - 1
		first := (job - starts[group]) * size(group)
		return run(ctx, Batch{group, first, min(first+size(group), s.Subjects)}, emit)
	}, consume)
}

// Batch is a range of one group's subjects.
type Batch struct{ Group, First, End int }
