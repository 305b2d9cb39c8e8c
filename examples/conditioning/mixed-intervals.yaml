# Mixed intervals. With two timers, a stimulus that is reinforced at 15 s or at 75 s gets a response with two peaks.
name: mixed_intervals
model: rwddm
parameters: {alpha_t: 0.2, alpha_v: 0.1, sigma: 0.425, noise: 0.2, reward: 30, timers: {A: 2}}
durations: {A: [15, 75], B: [15, 75]}
subjects: 20
groups:
  two timers:
    training: 100A(US)
    test: "!300A(US)/30#A@120"
  one timer:
    training: 100B(US)
    test: "!300B(US)/30#B@120"
