# The peak procedure with a compound. The faster timer drives it, so it peaks earlier than either element.
name: compound_peak
model: rwddm
parameters: {alpha_t: 0.75, alpha_v: 0.1, sigma: 0.18, noise: 0.25, reward: 5, compound: fastest}
durations: {A: 50, B: 50}
subjects: 20
groups:
  main:
    training: 100A(US)/100B(US)
    test: "!300A(US)/300B(US)/50#AB@150/50#A@150"
