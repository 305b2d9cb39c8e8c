package cheader

import (
	"fmt"
	"io"
	"strconv"

	"example.com/ashinami/network"
)

// notation is the network.Notation for C, within one case of the step function. Every expression is 0 or 1.
type notation struct {
	declarations io.Writer // takes the parts, before the statement that uses them
	parts        int
}

// longestExpression is the length in bytes above which an expression becomes a variable, as compilers limit nesting.
// A lower value would only declare more variables.
const longestExpression = 300

func (c *notation) Neuron(number int) string { return "x[" + strconv.Itoa(number) + "]" }

func (c *notation) Constant(value bool) string {
	if value {
		return "1"
	}
	return "0"
}

func (c *notation) Syntax(g network.Gate) (before, between, after string) {
	switch g.Kind {
	case network.NotGate:
		return "!", "", ""
	case network.AndGate:
		return "(", " && ", ")"
	case network.AtLeastGate:
		return "(", " + ", fmt.Sprintf(" >= %d)", g.Formula.N)
	case network.ExactlyGate:
		return "((", " + ", fmt.Sprintf(") == %d)", g.Formula.N)
	}
	return "(", " || ", ")"
}

// Rewrite declares a variable for an expression that is too long, and returns its name.
func (c *notation) Rewrite(g network.Gate, draft network.Draft) string {
	if g.Kind == network.NotGate || len(draft.Text) <= longestExpression {
		return ""
	}
	c.parts++
	name := "part" + strconv.Itoa(c.parts)
	fmt.Fprintf(c.declarations, "        const uint8_t %s = %s;\n", name, draft.Text)
	return name
}
