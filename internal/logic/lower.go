package logic

import (
	"slices"
	"sort"

	"example.com/ashinami/network"
)

// Lower returns the circuit that takes a mode one step.
func Lower(mode network.Mode) *Circuit { return LowerRules(len(mode.Rules), mode.Rules...) }

// LowerRules returns the circuit with an output for each rule, over so many neurons.
func LowerRules(neurons int, rules ...network.Rule) *Circuit {
	c, state := New(neurons)
	for _, rule := range rules {
		c.Outputs = append(c.Outputs, c.rule(rule.Formula(), state))
	}
	return c.Pruned()
}

// maxTableInputs is the most inputs whose truth table fits in a uint64.
const maxTableInputs = 6

// rule builds a formula as it is written or, if it has few inputs and that is smaller, from its truth table.
func (c *Circuit) rule(f network.Formula, state []Signal) Signal {
	before := len(c.Gates)
	written := c.formula(f, state)
	writtenSize := len(c.Gates) - before
	if writtenSize <= 1 && written.Node() >= 1+c.Inputs+before {
		return written
	}
	inputs := f.Inputs()
	if len(inputs) > maxTableInputs {
		return written
	}
	columns, signals := map[int]uint64{}, make([]Signal, len(inputs))
	for i, in := range inputs {
		columns[in.Neuron] = ^(^uint64(0) / (1<<(1<<i) + 1)) // the truth table of input i: 0xAA…, 0xCC…, 0xF0…
		signals[i] = state[in.Neuron]
	}
	before = len(c.Gates)
	tabled := c.table(truthTable(f, columns), signals)
	if len(inputs) <= 3 || len(c.Gates)-before < writtenSize {
		return tabled
	}
	return written
}

func (c *Circuit) formula(f network.Formula, state []Signal) Signal {
	switch f.Op {
	case network.Neuron:
		return state[f.N]
	case network.Not:
		return c.formula(f.Args[0], state).Not()
	}
	args := make([]Signal, len(f.Args))
	for i, arg := range f.Args {
		args[i] = c.formula(arg, state)
	}
	if f.Op == network.Exactly {
		return c.All(c.AtLeast(f.N, args), c.AtLeast(f.N+1, args).Not())
	}
	return c.AtLeast(f.N, args)
}

// truthTable evaluates a formula on 64 states at once.
func truthTable(f network.Formula, columns map[int]uint64) uint64 {
	switch {
	case f.Op == network.Neuron:
		return columns[f.N]
	case f.Op == network.Not:
		return ^truthTable(f.Args[0], columns)
	}
	var counts [64]int
	for _, arg := range f.Args {
		table := truthTable(arg, columns)
		for row := range counts {
			counts[row] += int(table >> row & 1)
		}
	}
	var table uint64
	for row, count := range counts {
		if count == f.N || count > f.N && f.Op == network.AtLeast {
			table |= 1 << row
		}
	}
	return table
}

// table builds the function whose value is bit i of the truth table, where input j is bit j of i. Beyond
// three inputs it uses Shannon expansion.
func (c *Circuit) table(truth uint64, inputs []Signal) Signal {
	if last := len(inputs) - 1; last >= 3 {
		return c.Choose(inputs[last], c.table(truth>>(1<<last), inputs[:last]), c.table(truth, inputs[:last]))
	}
	three := append(slices.Clip(inputs), False, False, False)
	return c.Gate(Table(truth), three[2], three[1], three[0])
}

// OneOf returns the signal that x is one of the states. It is a decision diagram, so states share what they have in
// common.
func (c *Circuit) OneOf(x []Signal, states []network.State) Signal {
	signal, _ := c.OneOfWhile(x, states, func() bool { return true })
	return signal
}

// OneOfWhile is OneOf for very many states. It calls proceed after each state, stops if that returns false, and
// reports whether it finished.
func (c *Circuit) OneOfWhile(x []Signal, states []network.State, proceed func() bool) (Signal, bool) {
	going := true
	var among func(sorted []network.State, i int) Signal
	among = func(sorted []network.State, i int) Signal {
		if len(sorted) == 0 || !going {
			return False
		}
		if i == len(x) {
			going = proceed()
			return True
		}
		on := sort.Search(len(sorted), func(s int) bool { return !sorted[s].On(i) })
		return c.Choose(x[i], among(sorted[:on], i+1), among(sorted[on:], i+1))
	}
	signal := among(slices.Sorted(slices.Values(states)), 0)
	return signal, going
}

// Constants returns each state as constant signals.
func Constants(states ...network.State) [][]Signal {
	signals := make([][]Signal, len(states))
	for s, state := range states {
		for i := range len(state) {
			signals[s] = append(signals[s], True.Is(state.On(i)))
		}
	}
	return signals
}
