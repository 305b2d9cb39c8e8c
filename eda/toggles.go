package eda

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"example.com/ashinami/fpga"
	"example.com/ashinami/verilog"
)

// Activity is how often a netlist's wires change. It stands in for dynamic power, and leaves out the clock, glitches
// and the length of each wire.
type Activity struct {
	Toggles int `json:"toggles"`
	Cycles  int `json:"cycles"`
}

// ErrNetlistDiffers reports that a netlist does not behave as the core's model does.
var ErrNetlistDiffers = errors.New("the mapped netlist differs from the model")

// ToggleFamily is the one whose cells can be simulated, and so whose toggles are counted.
var ToggleFamily = fpga.Series7

// Toggles runs a netlist of the core for that family through at most so many cycles of its protocol, and counts the changes
// at the outputs of its cells. It also holds the netlist's outputs to the model's.
func (n *Netlist) Toggles(ctx context.Context, core *verilog.Core, most int) (activity Activity, err error) {
	g, err := newGateLevel(n.module)
	if err != nil {
		return Activity{}, err
	}
	var ports [][]net // in the order of a vector's words
	for _, s := range slices.Concat(core.Inputs, core.Outputs) {
		ports = slices.AppendSeq(ports, slices.Chunk(n.module.Ports[s.Name].Bits, 64))
	}
	if len(ports) < len(core.Inputs)+len(core.Outputs) {
		return Activity{}, fmt.Errorf("%w: it lacks a port", ErrNetlistDiffers)
	}
	for vector := range core.Protocol.Vectors {
		for i, port := range ports[:len(core.Inputs)] {
			for bit, wire := range port {
				g.set(wire, uint8(vector.Words[i]>>bit&1))
			}
		}
		g.clock()
		for i := len(core.Inputs); i < len(ports); i++ {
			for bit, wire := range ports[i] {
				if g.values[wire] != uint8(vector.Words[i]>>bit&1) {
					return Activity{}, fmt.Errorf("%w in cycle %d; ashinami verify shows how", ErrNetlistDiffers, activity.Cycles+1)
				}
			}
		}
		if activity.Cycles == 0 {
			g.toggles = 0 // the reset
		}
		activity.Cycles++
		if activity.Cycles == most || ctx.Err() != nil {
			break
		}
	}
	activity.Toggles = g.toggles
	return activity, ctx.Err()
}

// gateLevel is an event-driven simulator without delays. Each cell becomes truth tables, and only those whose inputs
// have changed are evaluated again.
type gateLevel struct {
	gates   []gate // each after those that it reads, and the flip-flops last
	flops   int    // where they start
	values  []uint8
	readers [][]int32
	stale   []uint64 // a bit for each gate
	edges   []net
	toggles int
}

type gate struct {
	table uint64 // by the inputs, the first being the lowest bit
	in    [6]net
	out   net
	isPin bool
}

func newGate(table uint64, out net, in ...net) gate {
	g := gate{table: table, out: out}
	copy(g.in[:], in)
	return g
}

// cellGates follows the cells' definitions in Xilinx UG953. Spare gives wires for outputs that are not connected.
func cellGates(c cell, spare func() net) (gates []gate, isFlop bool, err error) {
	const choose, xor = 0xCA, 0x6 // choose takes the second input if the third is set
	pin := func(name string) net { return append(c.Connections[name], 0)[0] }
	switch {
	case strings.HasPrefix(c.Type, "LUT") && len(c.Type) == 4:
		table, _ := strconv.ParseUint(fmt.Sprint(c.Parameters["INIT"]), 2, 64)
		return []gate{newGate(table, pin("O"), pin("I0"), pin("I1"), pin("I2"), pin("I3"), pin("I4"), pin("I5"))}, false, nil
	case c.Type == "INV":
		return []gate{newGate(0b01, pin("O"), pin("I"))}, false, nil
	case c.Type == "IBUF" || c.Type == "OBUF" || c.Type == "BUFG":
		return []gate{{table: 0b10, out: pin("O"), in: [6]net{pin("I")}, isPin: true}}, false, nil
	case c.Type == "MUXF7" || c.Type == "MUXF8":
		return []gate{newGate(choose, pin("O"), pin("I0"), pin("I1"), pin("S"))}, false, nil
	case c.Type == "CARRY4":
		carry := max(pin("CI"), pin("CYINIT")) // the one that is unused is 0
		for i, s := range c.Connections["S"] {
			if sums := c.Connections["O"]; i < len(sums) {
				gates = append(gates, newGate(xor, sums[i], s, carry))
			}
			next := newGate(choose, spare(), c.Connections["DI"][i], carry, s)
			if carries := c.Connections["CO"]; i < len(carries) {
				next.out = carries[i]
			}
			gates = append(gates, next)
			carry = next.out
		}
		return gates, false, nil
	case c.Type == "FDRE":
		return []gate{newGate(choose, pin("Q"), pin("Q"), pin("D"), pin("CE"), pin("R"))}, true, nil
	case c.Type == "FDSE":
		return []gate{newGate(0xFF00|choose, pin("Q"), pin("Q"), pin("D"), pin("CE"), pin("S"))}, true, nil
	}
	return nil, false, fmt.Errorf("toggles cannot be counted for a cell of type %s", c.Type)
}

func newGateLevel(m module) (*gateLevel, error) {
	drivers, wires := map[net]gate{}, net(2)
	var flops []gate
	for _, c := range m.Cells {
		for _, connection := range c.Connections {
			wires = max(wires, 1+slices.Max(append(connection, 0)))
		}
	}
	for _, port := range m.Ports {
		wires = max(wires, 1+slices.Max(port.Bits))
	}
	spare := func() net {
		wires++
		return wires - 1
	}
	for _, c := range m.Cells {
		gates, isFlop, err := cellGates(c, spare)
		if err != nil {
			return nil, err
		}
		for _, gate := range gates {
			if isFlop {
				flops = append(flops, gate)
			} else {
				drivers[gate.out] = gate
			}
		}
	}
	g := &gateLevel{values: make([]uint8, wires), readers: make([][]int32, wires)}
	var place func(net)
	place = func(wire net) {
		if gate, unplaced := drivers[wire]; unplaced {
			delete(drivers, wire)
			for _, in := range gate.in {
				place(in)
			}
			g.gates = append(g.gates, gate)
		}
	}
	for _, wire := range slices.Sorted(maps.Keys(drivers)) {
		place(wire)
	}
	for len(g.gates)%64 != 0 { // so that the flip-flops start a word of stale
		g.gates = append(g.gates, gate{})
	}
	g.flops = len(g.gates)
	g.gates = append(g.gates, flops...)
	g.stale = make([]uint64, (len(g.gates)+63)/64)
	g.values[1] = 1
	for i, gate := range g.gates {
		g.stale[i/64] |= 1 << (i % 64)
		for _, in := range gate.in {
			g.readers[in] = append(g.readers[in], int32(i))
		}
	}
	return g, nil
}

func (g *gateLevel) set(wire net, value uint8) {
	if g.values[wire] != value {
		g.values[wire] = value
		for _, reader := range g.readers[wire] {
			g.stale[reader>>6] |= 1 << (reader & 63)
		}
	}
}

// evaluate works out the stale gates among some words, in order. Flip-flops only note that they are to change.
func (g *gateLevel) evaluate(from, to int) {
	v := g.values
	for word := from; word < to; word++ {
		for g.stale[word] != 0 {
			i := 64*word + bits.TrailingZeros64(g.stale[word])
			g.stale[word] &= g.stale[word] - 1
			gate := &g.gates[i]
			in := &gate.in
			value := uint8(gate.table>>(v[in[0]]|v[in[1]]<<1|v[in[2]]<<2|v[in[3]]<<3|v[in[4]]<<4|v[in[5]]<<5)) & 1
			if value == v[gate.out] {
				continue
			}
			if !gate.isPin {
				g.toggles++
			}
			if i >= g.flops {
				g.edges = append(g.edges, gate.out)
			} else {
				g.set(gate.out, value)
			}
		}
	}
}

func (g *gateLevel) clock() {
	g.edges = g.edges[:0]
	g.evaluate(0, len(g.stale))
	for _, wire := range g.edges {
		g.set(wire, 1-g.values[wire])
	}
	g.evaluate(0, g.flops/64)
}
