// Package cheader writes a network as a C99 header that needs no allocation, for microcontrollers.
package cheader

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/ashinami/internal/identifier"
	"example.com/ashinami/network"
)

// Header returns the header for a valid network. Name is an identifier, which starts all that the header defines.
func Header(net *network.Network, name string) []byte {
	upper := strings.ToUpper(name)
	var b bytes.Buffer
	fmt.Fprintf(&b, "/* Gait controller %s, written by ashinami. This file is yours to use in any way. */\n", name)
	fmt.Fprintf(&b, "#ifndef ASHINAMI_%s_H\n#define ASHINAMI_%[1]s_H\n\n#include <stdint.h>\n\n", upper)
	writeEnum(&b, upper, "MODE", net.ModeNames())
	writeEnum(&b, upper, "OUTPUT", net.Outputs())
	b.WriteString("/* Each neuron is 1 for + or 0 for -. The outputs come first. */\n")
	fmt.Fprintf(&b, "typedef struct {\n    uint8_t x[%d];\n} %s_state;\n\n", len(net.Neurons), name)
	writeReset(&b, net, name)
	writeStep(&b, net, name)
	b.WriteString("#endif\n")
	return b.Bytes()
}

// writeEnum numbers the names, as PREFIX_KIND_name.
func writeEnum(b *bytes.Buffer, prefix, kind string, names []string) {
	prefixed := make([]string, len(names))
	for i, text := range names {
		prefixed[i] = kind + "_" + text
	}
	b.WriteString("enum {\n")
	for _, constant := range identifier.Distinct(prefixed, kind, func(string) bool { return false }) {
		fmt.Fprintf(b, "    %s_%s,\n", prefix, constant)
	}
	fmt.Fprintf(b, "    %s_%sS /* how many there are */\n};\n\n", prefix, kind)
}

func writeReset(b *bytes.Buffer, net *network.Network, name string) {
	values := strings.NewReplacer("+", "1, ", "-", "0, ").Replace(string(net.Reset()))
	fmt.Fprintf(b, "static inline void %s_reset(%[1]s_state *state) {\n", name)
	fmt.Fprintf(b, "    const %s_state start = {{%s}};\n", name, strings.TrimSuffix(values, ", "))
	b.WriteString("    *state = start;\n}\n\n")
}

func writeStep(b *bytes.Buffer, net *network.Network, name string) {
	b.WriteString("/* Takes one step. An unused mode holds the state. */\n")
	fmt.Fprintf(b, "static inline void %s_step(%[1]s_state *state, unsigned mode) {\n", name)
	fmt.Fprintf(b, "    const %s_state now = *state;\n", name)
	b.WriteString("    const uint8_t *x = now.x;\n    (void)x;\n    switch (mode) {\n")
	for m, mode := range net.Modes {
		fmt.Fprintf(b, "    case %d: {\n", m)
		c := &notation{declarations: b}
		for i, rule := range mode.Rules {
			value := rule.Formula().Append(nil, c)
			fmt.Fprintf(b, "        state->x[%d] = %s;\n", i, value)
		}
		b.WriteString("        break;\n    }\n")
	}
	b.WriteString("    default:\n        break;\n    }\n}\n\n")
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
