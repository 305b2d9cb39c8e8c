# A quadruped with a gait of its own. That one holds each posture for a while, so it needs hidden neurons.
name: quadruped
legs: [LF, RF, LH, RH]
gaits:
  walk: {library: walk}
  trot: {library: trot}
  pace: {library: pace}
  slow_trot:
    delays: {LF: 1/2, RF: 0, LH: 0, RH: 1/2}
    duty: 3/4
