/* Gait controller crawler, written by ashinami. This file is yours to use in any way. */
#ifndef ASHINAMI_CRAWLER_H
#define ASHINAMI_CRAWLER_H

#include <stdint.h>

enum {
    CRAWLER_MODE_fast,
    CRAWLER_MODE_slow,
    CRAWLER_MODES /* how many there are */
};

enum {
    CRAWLER_OUTPUT_a,
    CRAWLER_OUTPUT_b,
    CRAWLER_OUTPUT_c,
    CRAWLER_OUTPUTS /* how many there are */
};

/* Each neuron is 1 for + or 0 for -. The outputs come first. */
typedef struct {
    uint8_t x[3];
} crawler_state;

static inline void crawler_reset(crawler_state *state) {
    const crawler_state start = {{1, 0, 0}};
    *state = start;
}

/* Takes one step. An unused mode holds the state. */
static inline void crawler_step(crawler_state *state, unsigned mode) {
    const crawler_state now = *state;
    const uint8_t *x = now.x;
    (void)x;
    switch (mode) {
    case 0: {
        state->x[0] = (!x[0] && !x[1] && x[2]);
        state->x[1] = (x[0] + !x[1] + !x[2] >= 2);
        state->x[2] = (!x[0] && x[1] && !x[2]);
        break;
    }
    case 1: {
        state->x[0] = (!x[0] && x[1] && !x[2]);
        state->x[1] = (x[0] || !x[1] || x[2]);
        state->x[2] = (!x[0] && x[1] && !x[2]);
        break;
    }
    default:
        break;
    }
}

#endif
