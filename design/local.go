package design

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
	"example.com/ashinami/internal/sat"
	"example.com/ashinami/network"
	"example.com/ashinami/orbit"
)

// local is a search by annealing for one mode. Every neuron keeps a rule that stores the gait, and a move changes one
// of them. The cost is how many of a pool of states fail. When none does, fresh states and then a proof look for
// one that would, and it joins the pool.
type local struct {
	*problem
	cycle, others []network.State // the gait's states, and the other gaits'
	lists         [][]candidate
	routines      [][]*bitslice.Routine // compiled when first needed
	choice        []int
	wired         []*bitslice.Routine

	rig              *bitslice.Rig
	offOrbit, unsafe bitslice.Routine
	switches         int // how many lanes, the first, hold the other gaits' states
	replaced         int // how many of the rest have been given to states that failed
	random           *rand.Rand
	budget           *sat.Budget
	gates            int
}

func newLocal(kernel bitslice.Kernel, p *problem, g int, lists [][]candidate, random *rand.Rand) *local {
	n := p.neurons()
	l := &local{problem: p, cycle: p.cycles[g], lists: lists, rig: kernel.NewRig(n), random: random, choice: make([]int, n), wired: make([]*bitslice.Routine, n)}
	c, x := logic.New(n)
	c.Outputs = []logic.Signal{c.Among(x, logic.Constants(l.cycle...)).Not()}
	l.offOrbit = l.rig.Compile(c)
	c.Outputs = []logic.Signal{c.AnySet(x, p.forbidden)}
	l.unsafe = l.rig.Compile(c)
	for i, list := range lists {
		l.routines = append(l.routines, make([]*bitslice.Routine, len(list)))
		l.choose(i, random.IntN(len(list)))
	}
	l.scatter()
	l.others = slices.Concat(slices.Delete(slices.Clone(p.cycles), g, g+1)...)
	for _, state := range l.others[:min(len(l.others), bitslice.Lanes/2)] {
		l.setLane(l.switches, state.Bits())
		l.switches++
	}
	l.keep(0)
	l.keep(1<<n - 1)
	return l
}

func (l *local) choose(neuron, choice int) {
	routine := &l.routines[neuron][choice]
	if *routine == nil {
		*routine = new(l.rig.Compile(logic.LowerRules(len(l.lists), l.lists[neuron][choice].rule(l.Neuron))))
	}
	l.choice[neuron], l.wired[neuron] = choice, *routine
}

func (l *local) mode() network.Mode {
	mode := network.Mode{Orbit: l.cycle}
	for i, choice := range l.choice {
		mode.Rules = append(mode.Rules, l.lists[i][choice].rule(l.Neuron))
	}
	return mode
}

// scatter fills every lane with a random state.
func (l *local) scatter() {
	for i := range l.lists {
		for word := range bitslice.Words {
			l.rig.Start(i)[word] = l.random.Uint64()
		}
	}
}

func (l *local) setLane(lane int, state uint64) {
	for i := range l.lists {
		word := &l.rig.Start(i)[lane/64]
		*word = *word&^(1<<(lane%64)) | state>>i&1<<(lane%64)
	}
}

// keep puts a state in the pool, in place of the oldest.
func (l *local) keep(state uint64) {
	l.setLane(l.switches+l.replaced%(bitslice.Lanes-l.switches), state)
	l.replaced++
}

func ones(row []uint64) (count int) {
	for _, word := range row {
		count += bits.OnesCount64(word)
	}
	return count
}

// cost counts the failures in the pool. One of safety or switching counts for more, as few states show them.
func (l *local) cost(bound int) (cost int) {
	const weight = 20
	l.gates = l.rig.Wire(l.wired)
	*l.budget -= l.runCost(bound)
	l.rig.Rewind()
	for step := 1; step <= bound; step++ {
		if l.rig.Step(1); step == 1 && len(l.forbidden) > 0 {
			cost += 2 * ones(l.rig.Test(&l.unsafe)[:])
		}
		if step == min(l.switching, bound) && l.switches > 0 {
			late := l.rig.Test(&l.offOrbit)
			cost += weight * (ones(late[:l.switches/64]) + bits.OnesCount64(late[l.switches/64]&(1<<(l.switches%64)-1)))
		}
	}
	return cost + ones(l.rig.Test(&l.offOrbit)[:])
}

func (l *local) runCost(bound int) sat.Budget {
	return sat.Budget(20 + (l.gates*(bound+2)+len(l.cycle)*len(l.lists))/4)
}

// probe tries fresh random states, keeps those that fail, and reports whether there were any.
func (l *local) probe(bound int) bool {
	const enough = 96
	pool := make([]bitslice.Row, len(l.lists))
	for i := range pool {
		pool[i] = *l.rig.Start(i)
	}
	var failed []uint64
	collect := func(row *bitslice.Row) {
		for word, lanes := range row {
			for ; lanes != 0 && len(failed) < enough; lanes &= lanes - 1 {
				var state uint64
				for i := range pool {
					state |= l.rig.Start(i)[word] >> bits.TrailingZeros64(lanes) & 1 << i
				}
				failed = append(failed, state)
			}
		}
	}
	l.scatter()
	for batch := 0; batch < min(1<<max(len(pool)-bitslice.LaneBits, 0), 1024) && (len(failed) == 0 || batch < 64 && len(failed) < enough); batch++ {
		for range 3 { // mixing a few rows in is much cheaper than drawing them all afresh
			row, mask := l.rig.Start(l.random.IntN(len(pool))), l.random.Uint64()
			for word := range row {
				row[word] ^= bits.RotateLeft64(mask, word)
			}
		}
		*l.budget -= l.runCost(bound)
		l.rig.Rewind()
		l.rig.Step(1)
		collect(l.rig.Test(&l.unsafe))
		l.rig.Step(bound - 1)
		collect(l.rig.Test(&l.offOrbit))
	}
	for i := range pool {
		*l.rig.Start(i) = pool[i]
	}
	for _, state := range failed {
		l.keep(state)
	}
	return failed != nil
}

// proven reports whether the present rules meet the bound in every state. If not, the pool gains one that fails.
func (l *local) proven(ctx context.Context, bound int) (bool, error) {
	if l.probe(bound) {
		return false, nil
	}
	mode := l.mode()
	for _, state := range l.others { // they may not all fit in their lanes
		if !l.takesOver(mode, state) {
			l.setLane(l.random.IntN(l.switches), state.Bits())
			return false, nil
		}
	}
	failing, err := orbit.Coactivation(ctx, mode, l.forbidden)
	if failing == "" && err == nil {
		*l.budget -= proofCost(len(l.lists), l.gates*bound)
		failing, err = orbit.Counterexample(ctx, mode, bound)
	}
	if failing != "" {
		l.keep(failing.Bits())
	}
	return failing == "" && err == nil, err
}

// proofCost is about the work of trying every state of a circuit.
func proofCost(neurons, gates int) sat.Budget {
	return sat.Budget(2000+10*gates) + sat.Budget(gates+100)<<max(neurons-bitslice.LaneBits, 0)/4
}

// solve anneals until the mode recovers within the bound. It returns nil if the budget ends first. The temperature is
// the share by which a move may typically raise the cost.
func (l *local) solve(ctx context.Context, budget *sat.Budget, bound int, temperature float64) (*network.Mode, error) {
	l.budget = budget
	for cost, moves := l.cost(bound), 0; *budget > 0; moves++ {
		if moves%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if cost == 0 {
			if proven, err := l.proven(ctx, bound); proven || err != nil {
				return new(l.mode()), err
			}
			cost = l.cost(bound)
			continue
		}
		neuron := l.random.IntN(len(l.lists))
		before := l.choice[neuron]
		l.choose(neuron, l.random.IntN(len(l.lists[neuron])))
		if after := l.cost(bound); float64(after) <= float64(cost+1)*math.Exp(temperature*l.random.ExpFloat64())-1 {
			cost = after
		} else {
			l.choose(neuron, before)
		}
	}
	return nil, nil
}

// trim swaps rules for cheaper ones wherever the mode, which meets the bound, still does so.
func (l *local) trim(ctx context.Context, budget *sat.Budget, bound int, price func(neuron int, c candidate) int) (network.Mode, error) {
	l.budget = budget
	for neuron, list := range l.lists {
		for choice, c := range list {
			before := l.choice[neuron]
			if *budget <= 0 || price(neuron, c) >= price(neuron, list[before]) {
				continue
			}
			l.choose(neuron, choice)
			if l.cost(bound) == 0 {
				if proven, err := l.proven(ctx, bound); proven {
					continue
				} else if err != nil {
					l.choose(neuron, before)
					return l.mode(), err
				}
			}
			l.choose(neuron, before)
		}
	}
	return l.mode(), nil
}

// adopt takes a mode's rules as the present ones.
func (l *local) adopt(mode network.Mode) {
	for i, rule := range mode.Rules {
		c := asCandidate(rule)
		l.lists[i], l.routines[i] = append(slices.Clip(l.lists[i]), c), append(l.routines[i], nil)
		l.choose(i, len(l.lists[i])-1)
	}
}

func asCandidate(rule network.Rule) candidate {
	f := rule.Formula()
	c := candidate{quorum: f.N}
	for _, in := range f.Inputs() {
		if in.Weight > 0 {
			c.plus |= 1 << in.Neuron
		} else {
			c.minus |= 1 << in.Neuron
		}
	}
	return c
}
