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
		label, inputs := dotText(n.Neurons[i]), rule.Formula().Inputs()
		if threshold, ok := rule.(Threshold); ok {
			label, inputs = fmt.Sprintf(`%s\nT = %d"`, label[:len(label)-1], threshold.T), threshold.Inputs
		}
		text = fmt.Appendf(text, "  %d [label=%s]\n", i, label)
		for _, in := range inputs {
			style := []string{"color=blue, arrowhead=tee", "color=gray, arrowhead=odot", "color=red"}[in.Weight+1]
			text = fmt.Appendf(text, "  %d -> %d [%s]\n", in.Neuron, i, style)
		}
	}
	return append(text, "}\n"...)
}

// StatesDOT returns every state of a mode and its successor, for Graphviz. The states on cycles are filled.
func (n *Network) StatesDOT(mode Mode) ([]byte, error) {
	size := len(n.Neurons)
	if size > MaxGraphNeurons {
		return nil, fmt.Errorf("a state graph is limited to %d neurons, and there are %d; fix some of them", MaxGraphNeurons, size)
	}
	next, arrivals := make([]uint64, 1<<size), make([]int, 1<<size)
	for s := range next {
		next[s] = mode.Step(FromBits(size, uint64(s))).Bits()
		arrivals[next[s]]++
	}
	transient := make([]bool, len(next))
	for start := range next {
		for s := uint64(start); arrivals[s] == 0 && !transient[s]; s = next[s] {
			transient[s] = true
			arrivals[next[s]]--
		}
	}
	text := fmt.Appendf(nil, "digraph states {\n  label=%s\n  node [shape=box, fontname=monospace]\n", dotText(n.Name+": "+mode.Name))
	for s := range next {
		style := ", style=filled"
		if transient[s] {
			style = ""
		}
		text = fmt.Appendf(text, "  %d [label=%q%s]\n  %[1]d -> %[4]d\n", s, FromBits(size, uint64(s)), style, next[s])
	}
	return append(text, "}\n"...), nil
}
