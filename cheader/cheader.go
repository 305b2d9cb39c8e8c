// Package cheader writes a network as a C99 header that needs no allocation, for microcontrollers.
package cheader

import (
	"fmt"
	"strings"

	"example.com/ashinami/internal/identifier"
	"example.com/ashinami/network"
)

// Header returns the header for a valid network. Name is an identifier, which starts all that the header defines.
func Header(net *network.Network, name string) []byte {
	upper, n := strings.ToUpper(name), len(net.Neurons)
	var b strings.Builder
	fmt.Fprintf(&b, "/* Gait controller %s, written by ashinami. This file is yours to use in any way. */\n", name)
	fmt.Fprintf(&b, "#ifndef ASHINAMI_%s_H\n#define ASHINAMI_%[1]s_H\n\n#include <stdint.h>\n\n", upper)
	constants := func(kind string, names []string) {
		prefixed := make([]string, len(names))
		for i, text := range names {
			prefixed[i] = kind + "_" + text
		}
		b.WriteString("enum {\n")
		for _, constant := range identifier.Distinct(prefixed, kind, func(string) bool { return false }) {
			fmt.Fprintf(&b, "    %s_%s,\n", upper, constant)
		}
		fmt.Fprintf(&b, "    %s_%sS /* how many there are */\n};\n\n", upper, kind)
	}
	constants("MODE", net.ModeNames())
	constants("OUTPUT", net.Outputs())
	fmt.Fprintf(&b, "/* Each neuron is 1 for + or 0 for -. The outputs come first. */\ntypedef struct {\n    uint8_t x[%d];\n} %s_state;\n\n", n, name)
	start := strings.NewReplacer("+", "1, ", "-", "0, ").Replace(string(net.Reset()))
	fmt.Fprintf(&b, "static inline void %s_reset(%[1]s_state *state) {\n    const %[1]s_state start = {{%s}};\n    *state = start;\n}\n\n", name, strings.TrimSuffix(start, ", "))
	fmt.Fprintf(&b, "/* Takes one step. An unused mode holds the state. */\nstatic inline void %s_step(%[1]s_state *state, unsigned mode) {\n", name)
	fmt.Fprintf(&b, "    const %s_state now = *state;\n    const uint8_t *x = now.x;\n    (void)x;\n    switch (mode) {\n", name)
	for m, mode := range net.Modes {
		fmt.Fprintf(&b, "    case %d: {\n", m)
		w := writer{Builder: &b}
		for i, rule := range mode.Rules {
			value := w.expression(rule.Formula())
			fmt.Fprintf(&b, "        state->x[%d] = %s;\n", i, value)
		}
		b.WriteString("        break;\n    }\n")
	}
	b.WriteString("    default:\n        break;\n    }\n}\n\n#endif\n")
	return []byte(b.String())
}

// writer writes rules as expressions that are 0 or 1. It names long parts, as compilers limit nesting.
type writer struct {
	*strings.Builder
	parts int
}

func (w *writer) expression(f network.Formula) string {
	n := len(f.Args)
	join := func(operator string) string {
		terms := make([]string, n)
		for i, arg := range f.Args {
			terms[i] = w.expression(arg)
		}
		return strings.Join(terms, operator)
	}
	var text string
	switch value, settled := f.Settled(); {
	case f.Op == network.Neuron:
		return fmt.Sprintf("x[%d]", f.N)
	case f.Op == network.Not:
		return "!" + join("")
	case settled && !value:
		return "0"
	case settled:
		return "1"
	case f.Op == network.Exactly:
		text = fmt.Sprintf("((%s) == %d)", join(" + "), f.N)
	case f.N == 1:
		text = "(" + join(" || ") + ")"
	case f.N == n:
		text = "(" + join(" && ") + ")"
	default:
		text = fmt.Sprintf("(%s >= %d)", join(" + "), f.N)
	}
	if len(text) <= 300 {
		return text
	}
	w.parts++
	fmt.Fprintf(w, "        const uint8_t part%d = %s;\n", w.parts, text)
	return fmt.Sprint("part", w.parts)
}

// Sketch returns an Arduino sketch that uses the header, NAME.h, to step once in so many seconds.
func Sketch(name string, stepTime float64) []byte {
	return fmt.Appendf(nil, `// An example for %[1]s.h, written by ashinami. This file is yours to use in any way.
// The outputs are on pins 3 and up. A button from pin 2 to ground takes the next gait.
#include "%[1]s.h"

const int BUTTON = 2;
const int FIRST_OUTPUT = 3;
const unsigned long STEP_MS = %.0[3]f;
const unsigned long BOUNCE_MS = 20;

%[1]s_state state;
unsigned mode = 0;
unsigned long stepped = 0, held = 0;

void setup() {
  pinMode(BUTTON, INPUT_PULLUP);
  for (int i = 0; i < %[2]s_OUTPUTS; i++) pinMode(FIRST_OUTPUT + i, OUTPUT);
  %[1]s_reset(&state);
}

void loop() {
  unsigned long now = millis();
  if (digitalRead(BUTTON) == LOW) {
    if (now - held > BOUNCE_MS) mode = (mode + 1) %% %[2]s_MODES;
    held = now;
  }
  if (now - stepped >= STEP_MS) {
    stepped = now;
    %[1]s_step(&state, mode);
    // Off before on, so that two steps' outputs are never on together.
    for (int level = LOW; level <= HIGH; level++)
      for (int i = 0; i < %[2]s_OUTPUTS; i++)
        if (state.x[i] == level) digitalWrite(FIRST_OUTPUT + i, level);
  }
}
`, name, strings.ToUpper(name), stepTime*1000)
}
