package fit

import (
	"math/rand/v2"
	"slices"

	"example.com/ashinami/conditioning"
)

// A response depends on every trial before it, also on those that have no row. What they were follows from the design
// and from the other rows: in a shuffled block of A+ and A-, one gives the other. Whatever does not follow is left open.

// history is the trials that some subjects share.
type history struct {
	group   int
	subject string          // the first of them
	weight  int             // how many they are
	trials  []observedTrial // those that have rows, in order
	steps   []step          // every trial up to the last of those
	pools   []pool
	random  bool // a response depends on something that is open
}

type observedTrial struct {
	number, kind, reinforced int
	durations                map[string]float64 // as in Data.Durations
	first, end               int                // its cells, in order of time
}

// step is what is known of a trial. Either field may be Unknown.
type step struct {
	kind       int16 // among the group's
	reinforced int8
}

// pool is a run of trials whose types are known only as a whole, such as a shuffled block.
type pool struct {
	*phaseDesign
	open []int // the places in steps whose types are not known
	left []int // for each of the phase's types, the trials that are not accounted for
}

// phaseDesign is a phase, with its place in its group.
type phaseDesign struct {
	*conditioning.Phase
	start, firstKind int
	// twin gives each type the first that is written the same, which stands for it.
	twin  []int
	hasUS []bool
	// partial is true if a trial that is written with the US may lack it, by the design or as the data show.
	partial bool
}

func newPhaseDesign(g *conditioning.Group, place int) *phaseDesign {
	p := &phaseDesign{Phase: &g.Phases[place]}
	p.start, p.firstKind = before(g, place)
	p.partial = p.Reinforcement < 1
	first := map[string]int{}
	for i, t := range p.Types {
		if _, seen := first[t.Name]; !seen {
			first[t.Name] = i
		}
		p.twin = append(p.twin, first[t.Name])
		p.hasUS = append(p.hasUS, t.HasUS())
	}
	return p
}

// within returns the steps of a history that are in the phase.
func (p *phaseDesign) within(h *history) []step {
	return h.steps[min(p.start, len(h.steps)):min(p.start+p.Trials(), len(h.steps))]
}

// allows reports whether a trial of one of the phase's types can have an outcome.
func (p *phaseDesign) allows(index int, reinforced int8) bool {
	switch reinforced {
	case 1:
		return p.hasUS[index]
	case 0:
		return !p.hasUS[index] || p.partial
	}
	return true
}

// shares returns each type's trials in one of so many equal parts of the phase.
func (p *phaseDesign) shares(parts int) []int {
	shares := make([]int, len(p.Types))
	for i, t := range p.Types {
		shares[p.twin[i]] += t.Count / parts
	}
	return shares
}

// complete fills in the phase for all of a group's histories. It relies on as much of the design as every one of them
// bears out: the order or the blocks, or else only the counts, or else nothing.
func (p *phaseDesign) complete(histories []*history) {
	for _, h := range histories {
		steps := p.within(h)
		for i, s := range steps {
			couldHaveUS := !slices.Contains(p.hasUS, false)
			if s.kind != Unknown {
				index := p.twin[int(s.kind)-p.firstKind]
				steps[i].kind = int16(p.firstKind + index)
				couldHaveUS = p.hasUS[index]
			}
			p.partial = p.partial || couldHaveUS && s.reinforced == 0
		}
	}
	byDesign := p.byOrder
	if p.Shuffled {
		byDesign = p.byBlocks(p.Blocks())
	}
	for _, infer := range []inference{byDesign, p.byBlocks(1), p.byNothing} {
		steps := make([][]step, len(histories))
		pools := make([][]pool, len(histories))
		holds := true
		for i := 0; i < len(histories) && holds; i++ {
			steps[i] = slices.Clone(p.within(histories[i]))
			pools[i], holds = infer(steps[i])
		}
		if holds {
			for i, h := range histories {
				copy(p.within(h), steps[i])
				h.pools = append(h.pools, pools[i]...)
			}
			return
		}
	}
}

// inference fills in the types of a phase's steps under some assumption, and returns those that stay open. It fails if
// the steps contradict the assumption.
type inference func(steps []step) (open []pool, holds bool)

// byOrder takes the trials to come in the design's fixed order.
func (p *phaseDesign) byOrder(steps []step) ([]pool, bool) {
	place := 0
	for index := range p.Order() {
		if place == len(steps) {
			break
		}
		s, kind := &steps[place], int16(p.firstKind+p.twin[index])
		if s.kind != Unknown && s.kind != kind || !p.allows(index, s.reinforced) {
			return nil, false
		}
		s.kind = kind
		place++
	}
	return nil, true
}

// byBlocks takes each of so many blocks to have its share of every type.
func (p *phaseDesign) byBlocks(blocks int) inference {
	size, shares := p.Trials()/blocks, p.shares(blocks)
	return func(steps []step) (pools []pool, holds bool) {
		for first := 0; first < len(steps); first += size {
			block := p.newPool(steps, first, min(first+size, len(steps)), slices.Clone(shares))
			if slices.Min(block.left) < 0 || !block.eliminate(steps) {
				return nil, false
			}
			if len(block.open) > 0 {
				pools = append(pools, block)
			}
		}
		return pools, true
	}
}

// byNothing is for data that have more of some type than the design: any trial with no type could have been any.
func (p *phaseDesign) byNothing(steps []step) ([]pool, bool) {
	whole := p.newPool(steps, 0, len(steps), p.shares(1))
	if len(whole.open) == 0 {
		return nil, true
	}
	whole.left = p.shares(1)
	for i := range whole.left {
		whole.left[i] *= len(whole.open) // so that none runs out
	}
	return []pool{whole}, true
}

// newPool takes a range of the phase's steps out of some counts.
func (p *phaseDesign) newPool(steps []step, first, end int, counts []int) pool {
	block := pool{phaseDesign: p, left: counts}
	for place := first; place < end; place++ {
		if kind := steps[place].kind; kind == Unknown {
			block.open = append(block.open, p.start+place)
		} else {
			block.left[int(kind)-p.firstKind]--
		}
	}
	return block
}

// eliminate gives each open step the type that is left for it, as long as some step has only one. It fails if one has
// none. The steps are the phase's.
func (p *pool) eliminate(steps []step) bool {
	for progress := true; progress; {
		var open []int
		for _, place := range p.open {
			s, candidates, last := &steps[place-p.start], 0, 0
			for index, left := range p.left {
				if left > 0 && p.allows(index, s.reinforced) {
					candidates, last = candidates+1, index
				}
			}
			switch candidates {
			case 0:
				return false
			case 1:
				s.kind = int16(p.firstKind + last)
				p.left[last]--
			default:
				open = append(open, place)
			}
		}
		progress, p.open = len(open) < len(p.open), open
	}
	return true
}

// draw gives the open steps types at random, from those that are left. Steps with a known outcome choose first, so
// that the types which allow it have not run out. The steps are the whole history's.
func (p *pool) draw(steps []step, random *rand.Rand) {
	left, weights := slices.Clone(p.left), make([]float64, len(p.left))
	for _, outcome := range []int8{1, 0, Unknown} {
		for _, place := range p.open {
			if steps[place].reinforced != outcome {
				continue
			}
			total, index := 0.0, 0
			for i := range weights {
				weights[i] = float64(left[i]) * p.likelihood(i, outcome)
				total += weights[i]
			}
			for point := random.Float64() * total; index < len(weights)-1 && point >= weights[index]; index++ {
				point -= weights[index]
			}
			steps[place].kind = int16(p.firstKind + index)
			left[index]--
		}
	}
}

// likelihood is the chance that a trial of a type has an outcome.
func (p *phaseDesign) likelihood(index int, reinforced int8) float64 {
	switch {
	case !p.allows(index, reinforced):
		return 0
	case reinforced == 0 && p.hasUS[index] && p.Reinforcement < 1:
		return 1 - p.Reinforcement
	}
	return 1
}

// orderIsMoot reports whether the open trials leave a subject the same however they fall, if none of them is observed.
// That is so for probes, and for an unbroken run that uses up the pool and in which no two types share a stimulus.
func (p *pool) orderIsMoot() bool {
	total, learning := 0, 0
	var stimuli []string
	for index, left := range p.left {
		total += left
		if t := &p.Types[index]; left > 0 && !t.Probe {
			learning++
			stimuli = append(stimuli, t.Stimuli()...)
		}
	}
	slices.Sort(stimuli)
	disjoint := len(slices.Compact(slices.Clone(stimuli))) == len(stimuli)
	unbroken := p.open[len(p.open)-1]-p.open[0]+1 == len(p.open)
	return learning == 0 || disjoint && unbroken && total == len(p.open) && !p.partial
}
