format_version: 1
name: "cue"
model: euler
us: "US"
subjects: 1
seed: 1
parameters:
  alpha_t: 0.1
  alpha_v: 0.1
  sigma: 0.3
  noise: 0
  reward: 4
  dt: 0.01
  initial_slope: 0.001
  compound: sum
  timers: {"*": 1}
  attention: 1
  attention_rate: 0
  sigma_rate: 0
  timer_bits: 5
  divider_bits: 6
  strength_bits: 12
durations: {"*": 1}
groups:
  "g":
    "p": {trials: "3Cue+", reinforcement: 1, durations: {}}
