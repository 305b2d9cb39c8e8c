package network

import (
	"fmt"
	"slices"
)

// Rule gives a neuron its next value. It is a Threshold or a Formula.
type Rule interface {
	// Fires applies the rule to a state.
	Fires(State) bool
	// Formula returns the same rule as a formula.
	Formula() Formula

	validate(neurons int) error
	// without returns the rule for a network from which some neurons are gone, being fixed.
	without(fixed map[int]bool, renumbered []int) Rule
}

// Threshold turns a neuron on when the weighted sum of its inputs, each -1 or +1, reaches T.
type Threshold struct {
	Inputs []Input // in rising order of neuron
	T      int
}

// Input is a connection from a neuron, with a weight of -1 or +1.
type Input struct {
	Neuron, Weight int
}

func sign(on bool) int {
	if on {
		return 1
	}
	return -1
}

// Fires applies the rule to a state.
func (r Threshold) Fires(s State) bool {
	sum := 0
	for _, in := range r.Inputs {
		sum += in.Weight * sign(s.On(in.Neuron))
	}
	return sum >= r.T
}

// Quorum is how many inputs must agree with their weights for the rule to fire: 0 for a rule that always fires,
// and one more than there are for a rule that never does.
func (r Threshold) Quorum() int {
	n := len(r.Inputs)
	threshold := min(max(r.T, -n), n+1)
	return (threshold + n + 1) / 2 // k inputs that agree sum to 2k - n
}

// Formula returns the rule as a count of the inputs that agree with their weights.
func (r Threshold) Formula() Formula {
	if quorum := r.Quorum(); quorum == 0 || quorum > len(r.Inputs) {
		return Constant(quorum == 0)
	}
	f := Formula{Op: AtLeast, N: r.Quorum()}
	for _, in := range r.Inputs {
		term := Formula{Op: Neuron, N: in.Neuron}
		if in.Weight < 0 {
			term = term.Not()
		}
		f.Args = append(f.Args, term)
	}
	return f
}

func (r Threshold) validate(neurons int) error {
	previous := -1
	for _, in := range r.Inputs {
		if in.Neuron <= previous || in.Neuron >= neurons || in.Weight != -1 && in.Weight != 1 {
			return fmt.Errorf("inputs are distinct neurons in rising order, with weights -1 or +1, not %v", r.Inputs)
		}
		previous = in.Neuron
	}
	return nil
}

func (r Threshold) without(fixed map[int]bool, renumbered []int) Rule {
	rest := Threshold{T: r.T}
	for _, in := range r.Inputs {
		if on, isFixed := fixed[in.Neuron]; isFixed {
			rest.T -= in.Weight * sign(on)
		} else {
			rest.Inputs = append(rest.Inputs, Input{renumbered[in.Neuron], in.Weight})
		}
	}
	return rest
}

// Formula is a Boolean function of the neurons. AND and OR are the counts AtLeast all and AtLeast one.
type Formula struct {
	Op   Op
	N    int
	Args []Formula
}

// Op is the kind of a formula.
type Op int

// The kinds of formula.
const (
	AtLeast Op = iota // N or more of the arguments are true
	Exactly           // N of them are
	Not               // its one argument is false
	Neuron            // neuron N is on
)

// Constant returns the formula that always has a value.
func Constant(value bool) Formula {
	if value {
		return Formula{Op: AtLeast, N: 0} // of no arguments
	}
	return Formula{Op: AtLeast, N: 1}
}

// Not returns the opposite formula.
func (f Formula) Not() Formula {
	if f.Op == Not {
		return f.Args[0]
	}
	return Formula{Op: Not, Args: []Formula{f}}
}

// Formula returns the formula itself.
func (f Formula) Formula() Formula { return f }

// Fires applies the formula to a state.
func (f Formula) Fires(s State) bool {
	count := 0
	for _, arg := range f.Args {
		if arg.Fires(s) {
			count++
		}
	}
	switch f.Op {
	case AtLeast:
		return count >= f.N
	case Exactly:
		return count == f.N
	case Not:
		return count == 0
	}
	return s.On(f.N)
}

// Size counts the names and constants in the formula.
func (f Formula) Size() (size int) {
	for _, arg := range f.Args {
		size += arg.Size()
	}
	return max(size, 1)
}

// Inputs lists the neurons that the formula names, in order. A weight is +1 for one that only excites as it is
// written, -1 for one that only inhibits, and 0 for one that may do either.
func (f Formula) Inputs() (inputs []Input) {
	weights := map[int]int{}
	var visit func(Formula, int)
	visit = func(f Formula, weight int) {
		switch f.Op {
		case Neuron:
			if earlier, seen := weights[f.N]; seen && earlier != weight {
				weight = 0
			}
			weights[f.N] = weight
		case Not:
			weight = -weight
		case Exactly:
			weight = 0
		}
		for _, arg := range f.Args {
			visit(arg, weight)
		}
	}
	visit(f, 1)
	for neuron, weight := range weights {
		inputs = append(inputs, Input{neuron, weight})
	}
	slices.SortFunc(inputs, func(a, b Input) int { return a.Neuron - b.Neuron })
	return inputs
}

func (f Formula) validate(neurons int) error {
	if f.Op < AtLeast || f.Op > Neuron ||
		f.Op == Not && len(f.Args) != 1 ||
		f.Op == Neuron && (f.N < 0 || f.N >= neurons) {
		return fmt.Errorf("operation %d with N = %d and %d arguments is not a formula", f.Op, f.N, len(f.Args))
	}
	for _, arg := range f.Args {
		if err := arg.validate(neurons); err != nil {
			return err
		}
	}
	return nil
}

func (f Formula) without(fixed map[int]bool, renumbered []int) Rule {
	if f.Op == Neuron {
		if on, isFixed := fixed[f.N]; isFixed {
			return Constant(on)
		}
		return Formula{Op: Neuron, N: renumbered[f.N]}
	}
	rest := Formula{Op: f.Op, N: f.N}
	for _, arg := range f.Args {
		rest.Args = append(rest.Args, arg.without(fixed, renumbered).Formula())
	}
	return rest
}

// Settled reports whether a count's result is the same whatever its arguments are, and what that result is.
func (f Formula) Settled() (value, settled bool) {
	switch n := len(f.Args); {
	case f.Op == Neuron || f.Op == Not:
		return false, false
	case f.N > n || f.N < 0 && f.Op == Exactly:
		return false, true
	default:
		return true, f.N <= 0 && (f.Op == AtLeast || n == 0)
	}
}
