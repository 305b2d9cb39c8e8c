//go:build linux

package acceptance

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/ashinami/internal/nettest"
	"example.com/ashinami/network"
)

// joined returns so many items, with a separator between them.
func joined(count int, separator string, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

func lines(count int, line func(i int) string) string { return joined(count, "\n", line) + "\n" }

// numbered returns a list in which each item is the format with its number.
func numbered(count int, separator, format string) string {
	return joined(count, separator, func(i int) string { return fmt.Sprintf(format, i) })
}

// chaos returns a Boolean network with three inputs to a node.
func chaos(nodes int) string {
	net := nettest.Boolean(nettest.Rand(7), nodes, 3)
	text, _ := net.BNet(net.Modes[0])
	return string(text)
}

// randomGait returns a spec with one gait.
func randomGait(outputs, steps int) string {
	r := nettest.Rand(7)
	return fmt.Sprintf("outputs: [%s]\ngaits:\n  g: [%s]\n", numbered(outputs, ", ", "o%d"), joined(steps, ", ", func(int) string {
		return string(network.NewState(outputs, func(int) bool { return r.IntN(2) == 1 }))
	}))
}

// inputFile returns the name that a command line gives its input, such as in.yaml, or "".
func inputFile(command string) string { return regexp.MustCompile(`\bin\.\w+`).FindString(command) }
