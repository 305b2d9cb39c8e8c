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

// The weights of failures in the cost, against 1 for a state that recovers late. They are higher because few states
// of the pool can show them.
const (
	unsafeWeight = 2
	switchWeight = 20
)

// annealer is the local search for one mode, by simulated annealing at a fixed temperature. Every neuron keeps a rule
// that stores the gait, and a move changes one of them. The cost is how many of a pool of states fail, one state to a
// lane. When none does, random states and then a proof look for a counterexample, which joins the pool.
type annealer struct {
	*problem
	cycle, others []network.State       // the gait's states, and the other gaits'
	lists         [][]candidate         // by neuron
	routines      [][]*bitslice.Routine // for each candidate, compiled when first needed
	choice        []int                 // each neuron's present candidate
	chosen        []*bitslice.Routine   // and its routine

	simulator        *bitslice.Simulator
	offOrbit, unsafe bitslice.Routine
	switches         int // how many of the first lanes hold the other gaits' states
	replaced         int // how many states have been added to the other lanes
	random           *rand.Rand
	budget           *sat.Budget
	gates            int // in one step of the present rules
}

func newAnnealer(kernel bitslice.Kernel, p *problem, g int, lists [][]candidate, random *rand.Rand) *annealer {
	n := p.neurons()
	a := &annealer{
		problem:   p,
		cycle:     p.cycles[g],
		lists:     lists,
		simulator: kernel.NewSimulator(n),
		random:    random,
		choice:    make([]int, n),
		chosen:    make([]*bitslice.Routine, n),
	}
	c, x := logic.New(n)
	c.Outputs = []logic.Signal{c.Among(x, logic.Constants(a.cycle...)).Not()}
	a.offOrbit = a.simulator.Compile(c)
	c.Outputs = []logic.Signal{c.AnySet(x, p.forbidden)}
	a.unsafe = a.simulator.Compile(c)
	for i, list := range lists {
		a.routines = append(a.routines, make([]*bitslice.Routine, len(list)))
		a.choose(i, random.IntN(len(list)))
	}
	a.randomisePool()
	a.others = slices.Concat(slices.Delete(slices.Clone(p.cycles), g, g+1)...)
	for _, state := range a.others[:min(len(a.others), bitslice.Lanes/2)] { // at least half the pool is for recovery
		a.setLane(a.switches, state.Bits())
		a.switches++
	}
	a.addToPool(0) // all off, and all on
	a.addToPool(1<<n - 1)
	return a
}

// choose gives a neuron one of its candidates.
func (a *annealer) choose(neuron, choice int) {
	routine := &a.routines[neuron][choice]
	if *routine == nil {
		rule := a.lists[neuron][choice].rule(a.Neuron)
		*routine = new(a.simulator.Compile(logic.LowerRules(len(a.lists), rule)))
	}
	a.choice[neuron] = choice
	a.chosen[neuron] = *routine
}

func (a *annealer) mode() network.Mode {
	mode := network.Mode{Orbit: a.cycle}
	for i, choice := range a.choice {
		mode.Rules = append(mode.Rules, a.lists[i][choice].rule(a.Neuron))
	}
	return mode
}

// randomisePool fills every lane with a random state.
func (a *annealer) randomisePool() {
	for i := range a.lists {
		for word := range bitslice.Words {
			a.simulator.Start(i)[word] = a.random.Uint64()
		}
	}
}

// setLane puts a state in the pool. Lanes are numbered word by word here, so that the first ones are easy to count.
func (a *annealer) setLane(lane int, state uint64) {
	for i := range a.lists {
		word := &a.simulator.Start(i)[lane/64]
		*word = *word&^(1<<(lane%64)) | state>>i&1<<(lane%64)
	}
}

// addToPool puts a state in the pool, in place of the oldest.
func (a *annealer) addToPool(state uint64) {
	a.setLane(a.switches+a.replaced%(bitslice.Lanes-a.switches), state)
	a.replaced++
}

func ones(row []uint64) (count int) {
	for _, word := range row {
		count += bits.OnesCount64(word)
	}
	return count
}

// cost is the weighted count of the failures in the pool.
func (a *annealer) cost(bound int) (cost int) {
	a.gates = a.simulator.SetRules(a.chosen)
	*a.budget -= a.runCost(bound)
	a.simulator.Rewind()
	for step := 1; step <= bound; step++ {
		a.simulator.Step(1)
		if step == 1 && len(a.forbidden) > 0 {
			cost += unsafeWeight * ones(a.simulator.Evaluate(&a.unsafe)[:])
		}
		if step == min(a.switching, bound) && a.switches > 0 {
			late := a.simulator.Evaluate(&a.offOrbit)
			words, rest := a.switches/64, a.switches%64
			cost += switchWeight * (ones(late[:words]) + bits.OnesCount64(late[words]&(1<<rest-1)))
		}
	}
	return cost + ones(a.simulator.Evaluate(&a.offOrbit)[:])
}

// runCost is the work that is charged for simulating one batch.
func (a *annealer) runCost(bound int) sat.Budget {
	const overhead, overheadSteps = 20, 2 // for setting up a run: a fixed part, and one that grows with the gates
	orbitTest := len(a.cycle) * len(a.lists)
	return sat.Budget(overhead + (a.gates*(bound+overheadSteps)+orbitTest)/rowGatesPerWork)
}

// sampleFailures tries fresh random states, adds those that fail to the pool, and reports whether there
// were any. It is much cheaper than a proof.
func (a *annealer) sampleFailures(bound int) bool {
	const (
		enough      = 96   // failures: enough to guide the search, and few enough to leave most of the pool as it is
		maxBatches  = 1024 // to find the first failure, before a proof is worth its cost
		moreBatches = 64   // past this many, any failure will do
		mixedRows   = 3    // changing a few rows for each batch is much cheaper than drawing them all afresh
	)
	pool := make([]bitslice.Row, len(a.lists))
	for i := range pool {
		pool[i] = *a.simulator.Start(i)
	}
	var failed []uint64
	collect := func(row *bitslice.Row) {
		for word, lanes := range row {
			for ; lanes != 0 && len(failed) < enough; lanes &= lanes - 1 {
				var state uint64
				for i := range pool {
					state |= a.simulator.Start(i)[word] >> bits.TrailingZeros64(lanes) & 1 << i
				}
				failed = append(failed, state)
			}
		}
	}
	a.randomisePool()
	batches := min(1<<max(len(pool)-bitslice.LaneBits, 0), maxBatches)
	for batch := range batches {
		if len(failed) >= enough || len(failed) > 0 && batch >= moreBatches {
			break
		}
		for range mixedRows {
			row := a.simulator.Start(a.random.IntN(len(pool)))
			mask := a.random.Uint64()
			for word := range row {
				row[word] ^= bits.RotateLeft64(mask, word)
			}
		}
		*a.budget -= a.runCost(bound)
		a.simulator.Rewind()
		a.simulator.Step(1)
		collect(a.simulator.Evaluate(&a.unsafe))
		a.simulator.Step(bound - 1)
		collect(a.simulator.Evaluate(&a.offOrbit))
	}
	for i := range pool {
		*a.simulator.Start(i) = pool[i]
	}
	for _, state := range failed {
		a.addToPool(state)
	}
	return failed != nil
}

// proven reports whether the present rules meet the bound in every state. If not, the pool gains one that fails.
func (a *annealer) proven(ctx context.Context, bound int) (bool, error) {
	if a.sampleFailures(bound) {
		return false, nil
	}
	mode := a.mode()
	for _, state := range a.others { // they may not all fit in their lanes
		if !a.takesOver(mode, state) {
			a.setLane(a.random.IntN(a.switches), state.Bits())
			return false, nil
		}
	}
	failing, err := orbit.Coactivation(ctx, mode, a.forbidden)
	if failing == "" && err == nil {
		*a.budget -= proofCost(len(a.lists), a.gates*bound)
		failing, err = orbit.Counterexample(ctx, mode, bound)
	}
	if failing != "" {
		a.addToPool(failing.Bits())
	}
	return failing == "" && err == nil, err
}

// solve anneals until the mode recovers within the bound. It returns nil if the budget ends first. The temperature is
// the share by which a move may typically raise the cost.
func (a *annealer) solve(
	ctx context.Context, budget *sat.Budget, bound int, temperature float64,
) (*network.Mode, error) {
	const pollMoves = 256 // between looks at the context
	a.budget = budget
	cost := a.cost(bound)
	for moves := 0; *budget > 0; moves++ {
		if moves%pollMoves == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if cost == 0 {
			proven, err := a.proven(ctx, bound)
			if proven || err != nil {
				return new(a.mode()), err
			}
			cost = a.cost(bound)
			continue
		}
		neuron := a.random.IntN(len(a.lists))
		before := a.choice[neuron]
		a.choose(neuron, a.random.IntN(len(a.lists[neuron])))
		after := a.cost(bound)
		// This is the Metropolis rule on log(1 + cost).
		tolerated := float64(cost+1)*math.Exp(temperature*a.random.ExpFloat64()) - 1
		if float64(after) <= tolerated {
			cost = after
		} else {
			a.choose(neuron, before)
		}
	}
	return nil, nil
}

// trim greedily swaps rules for cheaper ones, as long as the mode still meets the bound.
func (a *annealer) trim(
	ctx context.Context, budget *sat.Budget, bound int, price func(neuron int, c candidate) int,
) (network.Mode, error) {
	a.budget = budget
	for neuron, list := range a.lists {
		for choice, c := range list {
			before := a.choice[neuron]
			if *budget <= 0 || price(neuron, c) >= price(neuron, list[before]) {
				continue
			}
			a.choose(neuron, choice)
			if a.cost(bound) == 0 {
				proven, err := a.proven(ctx, bound)
				if proven {
					continue
				}
				if err != nil {
					a.choose(neuron, before)
					return a.mode(), err
				}
			}
			a.choose(neuron, before)
		}
	}
	return a.mode(), nil
}

// adopt takes a mode's rules as the present ones.
func (a *annealer) adopt(mode network.Mode) {
	for i, rule := range mode.Rules {
		c := asCandidate(rule)
		a.lists[i] = append(slices.Clip(a.lists[i]), c) // a copy, as the chains share the list
		a.routines[i] = append(a.routines[i], nil)
		a.choose(i, len(a.lists[i])-1)
	}
}
