// Package logic lowers networks to circuits of three-input gates, the one form that the analysis engines read.
package logic

// Signal is a node of a circuit, or its negation. Node 0 is false; the inputs follow it, and then the gates.
type Signal uint32

// The constant signals.
const (
	False Signal = iota
	True
)

// Not returns the opposite signal.
func (s Signal) Not() Signal { return s ^ 1 }

// Is returns the signal that is true when s has the given value.
func (s Signal) Is(value bool) Signal {
	if value {
		return s
	}
	return s.Not()
}

// Node returns the number of the node that the signal reads.
func (s Signal) Node() int { return int(s >> 1) }

// Negated reports whether the signal is the opposite of its node.
func (s Signal) Negated() bool { return s&1 == 1 }

// Table is the truth table of a gate: bit 4a+2b+c is its output for inputs a, b and c.
type Table uint8

// The tables of a gate's own inputs. Bitwise operations on them give any other.
const (
	A Table = 0xF0
	B Table = 0xCC
	C Table = 0xAA
)

// apply returns the table of t with its inputs replaced by the functions a, b and c.
func (t Table) apply(a, b, c Table) (result Table) {
	for row := range 8 {
		result |= t >> (a>>row&1<<2 | b>>row&1<<1 | c>>row&1) & 1 << row
	}
	return result
}

// Gate is any function of three earlier nodes. An input that the table ignores is node 0.
type Gate struct {
	In    [3]uint32
	Table Table
}

// Circuit is a list of gates, each after those that it reads. Building it folds constants and shares equal gates
// (structural hashing).
type Circuit struct {
	Inputs  int
	Gates   []Gate
	Outputs []Signal
	known   map[Gate]Signal
}

// New returns a circuit with no gates, and its inputs.
func New(inputs int) (*Circuit, []Signal) {
	signals := make([]Signal, inputs)
	for i := range signals {
		signals[i] = Signal(i+1) << 1
	}
	return &Circuit{Inputs: inputs, known: map[Gate]Signal{}}, signals
}

// Nodes counts the constant, the inputs and the gates.
func (c *Circuit) Nodes() int { return 1 + c.Inputs + len(c.Gates) }

// Gate returns the signal for a function of three others.
func (c *Circuit) Gate(table Table, x, y, z Signal) Signal {
	gate := simplify(table, [3]Signal{x, y, z})
	// A gate is stored so that it is false when all its inputs are, which lets a function and its negation share it.
	negated := Signal(gate.Table & 1)
	if gate.In[1] == 0 { // a constant, or one node
		return Signal(gate.In[0])<<1 | negated
	}
	if negated == 1 {
		gate.Table = ^gate.Table
	}
	signal, found := c.known[gate]
	if !found {
		signal = Signal(c.Nodes()) << 1
		c.Gates = append(c.Gates, gate)
		c.known[gate] = signal
	}
	return signal | negated
}

// simplify returns the gate on just those nodes that matter, in falling order, with negations folded into its table.
func simplify(table Table, signals [3]Signal) Gate {
	x, y, z := uint32(signals[0].Node()), uint32(signals[1].Node()), uint32(signals[2].Node())
	high, low := max(x, y, z), min(x, y, z)
	middle := x ^ y ^ z ^ high ^ low
	gate := Gate{In: [3]uint32{high, middle, low}}
	if gate.In[1] == high {
		gate.In = [3]uint32{high, low, low}
	}
	var columns [3]Table
	for i, signal := range signals {
		switch uint32(signal.Node()) {
		case 0:
		case gate.In[0]:
			columns[i] = A
		case gate.In[1]:
			columns[i] = B
		default:
			columns[i] = C
		}
		if signal.Negated() {
			columns[i] = ^columns[i]
		}
	}
	gate.Table = table.apply(columns[0], columns[1], columns[2])
	for i, column := range [3]Table{A, B, C} {
		// An input is ignored if the table's two cofactors for it are equal.
		whenTrue, whenFalse := gate.Table&column>>(4>>i), gate.Table&^column
		if whenTrue == whenFalse && gate.In[i] != 0 {
			rest := [3]Signal{Signal(gate.In[0]) << 1, Signal(gate.In[1]) << 1, Signal(gate.In[2]) << 1}
			rest[i] = False
			return simplify(gate.Table, rest)
		}
	}
	return gate
}

// Unknown returns a new node with no function, whose value a SAT solver is free to choose.
func (c *Circuit) Unknown() Signal {
	c.Gates = append(c.Gates, Gate{})
	return Signal(c.Nodes()-1) << 1
}
