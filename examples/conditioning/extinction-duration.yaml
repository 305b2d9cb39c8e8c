# Extinction at a new duration. A change of duration slows extinction, and the timer moves to the new interval.
name: extinction_duration
model: rwddm
parameters: {alpha_t: 0.09, alpha_v: 0.06, sigma: 0.35, noise: 0.16, reward: 30}
durations: {A: 20}
subjects: 50
groups:
  longer:
    acquisition: 150A(US)
    extinction: {trials: 120A, durations: {A: 40}}
  shorter:
    acquisition: 150A(US)
    extinction: {trials: 120A, durations: {A: 10}}
  same:
    acquisition: 150A(US)
    extinction: 120A
