format_version: 1
name: "pair"
model: rwddm
us: "US"
subjects: 1
seed: 1
parameters:
  alpha_t: 0.1
  alpha_v: 0.1
  sigma: 0.3
  noise: 0.15
  reward: 4
  dt: 0.01
  initial_slope: 0.001
  compound: sum
  timers: {"*": 1}
  attention: 1
  attention_rate: 0
  sigma_rate: 0
durations: {"*": 2}
groups:
  "g":
    "p": {trials: "9AB+", reinforcement: 1, durations: {}}
