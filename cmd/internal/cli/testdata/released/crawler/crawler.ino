// An example for crawler.h, written by ashinami. This file is yours to use in any way.
// The outputs are on pins 3 and up. A button from pin 2 to ground takes the next gait.
#include "crawler.h"

const int BUTTON = 2;
const int FIRST_OUTPUT = 3;
const unsigned long STEP_MS = 250;
const unsigned long BOUNCE_MS = 20;

crawler_state state;
unsigned mode = 0;
unsigned long stepped = 0, held = 0;

void setup() {
  pinMode(BUTTON, INPUT_PULLUP);
  for (int i = 0; i < CRAWLER_OUTPUTS; i++) pinMode(FIRST_OUTPUT + i, OUTPUT);
  crawler_reset(&state);
}

void loop() {
  unsigned long now = millis();
  if (digitalRead(BUTTON) == LOW) {
    if (now - held > BOUNCE_MS) mode = (mode + 1) % CRAWLER_MODES;
    held = now;
  }
  if (now - stepped >= STEP_MS) {
    stepped = now;
    crawler_step(&state, mode);
    // Off before on, so that two steps' outputs are never on together.
    for (int level = LOW; level <= HIGH; level++)
      for (int i = 0; i < CRAWLER_OUTPUTS; i++)
        if (state.x[i] == level) digitalWrite(FIRST_OUTPUT + i, level);
  }
}
