package network

import (
	"fmt"
	"strings"
)

// MaxGraphNeurons is the size of the largest network whose state graph is drawn.
const MaxGraphNeurons = 16

// dotText quotes a label for Graphviz, which would otherwise read escapes and HTML entities in it.
func dotText(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(text) + `"`
}

// WiringDOT returns a mode's connections for Graphviz: red arrows excite, blue bars inhibit, and grey ones may do both.
func (n *Network) WiringDOT(mode Mode) []byte {
	text := fmt.Appendf(nil, "digraph wiring {\n  label=%s\n", dotText(n.Name+": "+mode.Name))
	for i, rule := range mode.Rules {
		label := dotText(n.Neurons[i])
		inputs := rule.Formula().Inputs()
		if threshold, ok := rule.(Threshold); ok {
			label = fmt.Sprintf(`%s\nT = %d"`, strings.TrimSuffix(label, `"`), threshold.T)
			inputs = threshold.Inputs
		}
		text = fmt.Appendf(text, "  %d [label=%s]\n", i, label)
		for _, in := range inputs {
			text = fmt.Appendf(text, "  %d -> %d [%s]\n", in.Neuron, i, edgeStyle(in.Weight))
		}
	}
	return append(text, "}\n"...)
}

func edgeStyle(weight int) string {
	switch {
	case weight < 0:
		return "color=blue, arrowhead=tee"
	case weight > 0:
		return "color=red"
	}
	return "color=gray, arrowhead=odot"
}

// StatesDOT returns every state of a mode and its successor, for Graphviz. The states on cycles are filled.
func (n *Network) StatesDOT(mode Mode) ([]byte, error) {
	size := len(n.Neurons)
	if size > MaxGraphNeurons {
		return nil, fmt.Errorf("a state graph is limited to %d neurons, and there are %d; fix some of them", MaxGraphNeurons, size)
	}
	next := make([]uint64, 1<<size)
	inDegree := make([]int, 1<<size)
	for s := range next {
		next[s] = mode.Step(FromBits(size, uint64(s))).Bits()
		inDegree[next[s]]++
	}
	// Removing states of in-degree 0, as in Kahn's topological sort, leaves the cycles.
	transient := make([]bool, len(next))
	for start := range next {
		for s := uint64(start); inDegree[s] == 0 && !transient[s]; s = next[s] {
			transient[s] = true
			inDegree[next[s]]--
		}
	}
	text := fmt.Appendf(nil, "digraph states {\n  label=%s\n", dotText(n.Name+": "+mode.Name))
	text = append(text, "  node [shape=box, fontname=monospace]\n"...)
	for s := range next {
		style := ", style=filled"
		if transient[s] {
			style = ""
		}
		text = fmt.Appendf(text, "  %d [label=%q%s]\n  %[1]d -> %[4]d\n", s, FromBits(size, uint64(s)), style, next[s])
	}
	return append(text, "}\n"...), nil
}
