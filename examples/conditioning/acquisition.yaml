# Acquisition, extinction and reacquisition. The timer keeps its interval through extinction, so relearning is faster.
name: acquisition
model: rwddm
parameters: {alpha_t: 0.1, alpha_v: 0.1, sigma: 0.3, noise: 0.15, reward: 4}
durations: {A: 5}
subjects: 50
groups:
  main:
    acquisition: 80A(US)
    extinction: 100A
    reacquisition: 80A(US)
