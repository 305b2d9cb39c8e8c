package orbit

import (
	"math/bits"
	"slices"

	"example.com/ashinami/internal/bitslice"
	"example.com/ashinami/internal/logic"
)

// Most states need not be visited at all. Once some neurons have values, each rule is left as a function of the
// others (its cofactor), and different values often leave the very same cofactors, as a BDD shows. Those values form
// a class: whatever the other neurons are, all its members have the same successor, so one can stand for them all.

// partition covers all states by classes. States are packed with the neurons in a new order.
type partition struct {
	order   []int // the neuron at each bit
	free    int   // how many low bits are left to enumerate; the classes fix the rest
	classes []class
}

// class is a set of values for the fixed neurons that leave the same cofactors.
type class struct {
	member, size uint64 // one of them, and how many there are
	rules        ruleKey
}

// ruleKey has a field for each rule, which holds the number of its cofactor.
type ruleKey [2]uint64

// maxClasses holds a list of classes to 32 MiB. More classes could save more states, but are built on one core.
const maxClasses = 1 << 20

// diagramSteps is the work allowed for the BDD of n neurons: a thousandth of the states, so that little is lost if it
// fails, within bounds that let a small network try and limit the memory for a large one.
func diagramSteps(n int) int { return 1 << min(max(n-10, 12), 20) }

func newPartition(step *logic.Circuit) partition {
	n, order := step.Inputs, eliminationOrder(step)
	p := partition{order: slices.Clone(order), free: n, classes: []class{{size: 1}}}
	slices.Reverse(p.order)
	diagram := step.Diagram(order, diagramSteps(n))
	if diagram == nil {
		return p
	}
	var spare []class
	for _, moves := range ruleMoves(diagram, n-bitslice.GroupBits) {
		if len(p.classes) > maxClasses/2 {
			break
		}
		p.free--
		refined := split(p.classes, moves, 1<<p.free, spare[:0])
		spare = p.classes
		p.classes = refined
	}
	return p
}

// eliminationOrder is a greedy variable order that aims at few classes. A neuron scores for each rule that it comes
// close to deciding, and loses for each rule that reads it.
func eliminationOrder(step *logic.Circuit) []int {
	supports := step.Supports()
	order := make([]int, 0, step.Inputs)
	open := uint64(1)<<step.Inputs - 1 // the neurons that are not yet in the order
	for open != 0 {
		best, bestScore := 0, -1e9
		for neuron := range step.Inputs {
			if open>>neuron&1 == 0 {
				continue
			}
			score := 0.0
			for _, support := range supports {
				if support>>neuron&1 == 1 {
					score += 1/float64(bits.OnesCount64(support&open)) - 2/float64(bits.OnesCount64(support))
				}
			}
			if score > bestScore {
				best, bestScore = neuron, score
			}
		}
		order = append(order, best)
		open &^= 1 << best
	}
	return order
}

// move says how one rule's field changes when a neuron gets a value.
type move struct {
	rule        int
	word, shift int
	mask        uint64
	next        [][2]uint64 // by the field, and then by the value
}

// ruleMoves returns the moves for each of the first levels, as far as the fields fit in a key.
func ruleMoves(d *logic.Diagram, levels int) (all [][]move) {
	functions, widths := make([][]int32, len(d.Outputs)), make([]int, len(d.Outputs))
	for rule, node := range d.Outputs {
		functions[rule] = []int32{node}
	}
	for level := range int32(levels) {
		var moves []move
		wider := slices.Clone(widths)
		for rule, before := range functions {
			if !slices.ContainsFunc(before, func(node int32) bool { return d.Nodes[node].Level == level }) {
				continue
			}
			m := move{rule: rule, next: make([][2]uint64, len(before))}
			numbers := map[int32]uint64{}
			functions[rule] = nil
			for field, node := range before {
				for value := range 2 {
					after := d.After(node, level, value)
					if _, known := numbers[after]; !known {
						numbers[after] = uint64(len(numbers))
						functions[rule] = append(functions[rule], after)
					}
					m.next[field][value] = numbers[after]
				}
			}
			moves = append(moves, m)
			wider[rule] = max(wider[rule], bits.Len(uint(len(numbers)-1)))
		}
		if places := fieldPlaces(wider); places[len(wider)] > 64*len(ruleKey{}) {
			break
		}
		all = append(all, moves)
		widths = wider
	}
	places := fieldPlaces(widths)
	for _, moves := range all {
		for i := range moves {
			m := &moves[i]
			m.word = places[m.rule] / 64 % 2
			m.shift = places[m.rule] % 64
			m.mask = 1<<widths[m.rule] - 1
		}
	}
	return all
}

// fieldPlaces returns the first bit of each field, none of which spans two words, and then the end of the last.
func fieldPlaces(widths []int) []int {
	places, at := make([]int, 0, len(widths)+1), 0
	for _, width := range widths {
		if at%64+width > 64 {
			at = (at + 63) &^ 63
		}
		places = append(places, at)
		at += width
	}
	return append(places, at)
}

// split gives one more neuron each value in each class, and merges the classes that result.
func split(classes []class, moves []move, bit uint64, into []class) []class {
	into = slices.Grow(into, 2*len(classes))
	size := bits.Len(uint(3 * len(classes)))
	slots := make([]int32, 1<<size) // a hash table, at most two thirds full, of 1 + an index in into
	for _, c := range classes {
		for value := range uint64(2) {
			key := c.rules
			for i := range moves {
				m := &moves[i]
				field := c.rules[m.word&1] >> (m.shift & 63) & m.mask
				key[m.word&1] ^= (field ^ m.next[field][value]) << (m.shift & 63)
			}
			mixed := (key[0]*golden + key[1]) * golden
			at := (mixed ^ mixed>>32) * golden >> (64 - size)
			for slots[at] != 0 && into[slots[at]-1].rules != key {
				at = (at + 1) & (1<<size - 1)
			}
			if slots[at] != 0 {
				into[slots[at]-1].size += c.size
			} else {
				into = append(into, class{c.member | value*bit, c.size, key})
				slots[at] = int32(len(into))
			}
		}
	}
	return into
}

// groups is the number of groups of lanes that cover the classes.
func (p partition) groups() uint64 { return uint64(len(p.classes)) << (p.free - bitslice.GroupBits) }

// batch returns each group's first state, and how many states each of its lanes stands for.
func (p partition) batch(number uint64) (bases, weights [bitslice.Groups]uint64) {
	spare := p.free - bitslice.GroupBits
	for i := range bases {
		group := number*bitslice.Groups + uint64(i)
		c := p.classes[min(group, p.groups()-1)>>spare]
		bases[i] = c.member | group&(1<<spare-1)<<bitslice.GroupBits
		if group < p.groups() {
			weights[i] = c.size
		}
	}
	return bases, weights
}

// neurons takes signals in the partition's order to the network's.
func (p partition) neurons(signals []logic.Signal) []logic.Signal {
	state := make([]logic.Signal, len(p.order))
	for bit, neuron := range p.order {
		state[neuron] = signals[bit]
	}
	return state
}
