/* Gait controller twice, written by ashinami. This file is yours to use in any way. */
#ifndef ASHINAMI_TWICE_H
#define ASHINAMI_TWICE_H

#include <stdint.h>

enum {
    TWICE_MODE_synchronous,
    TWICE_MODES /* how many there are */
};

enum {
    TWICE_OUTPUT_a,
    TWICE_OUTPUT_b,
    TWICE_OUTPUT_c,
    TWICE_OUTPUTS /* how many there are */
};

/* Each neuron is 1 for + or 0 for -. The outputs come first. */
typedef struct {
    uint8_t x[3];
} twice_state;

static inline void twice_reset(twice_state *state) {
    const twice_state start = {{0, 0, 0}};
    *state = start;
}

/* Takes one step. An unused mode holds the state. */
static inline void twice_step(twice_state *state, unsigned mode) {
    const twice_state now = *state;
    const uint8_t *x = now.x;
    (void)x;
    switch (mode) {
    case 0: {
        state->x[0] = x[1];
        state->x[1] = !x[0];
        state->x[2] = ((x[0] + x[0] + x[1]) == 2);
        break;
    }
    default:
        break;
    }
}

#endif
