# Timed inhibition. I and J signal that the short and long excitors S and L will not be reinforced. With a new excitor
# T that is reinforced at both times, each inhibitor suppresses the response at its own time only.
name: conditioned_inhibition
model: rwddm
parameters: {alpha_t: 0.09, alpha_v: 0.06, sigma: 0.35, noise: 0.16, reward: 30, timers: {T: 2}}
durations: {S: 10, I: 10, L: 30, J: 30, T: [10, 30]}
subjects: 20
groups:
  main:
    training: "!300S(US)/300SI/300L(US)/300LJ"
    transfer: 600T(US)
    test: "!20#T@60/20#TI@60/20#TJ@60"
