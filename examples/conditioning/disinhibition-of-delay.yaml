# Disinhibition of delay. The faster of two timers drives the compound, so its response starts earlier.
name: disinhibition_of_delay
model: rwddm
parameters: {alpha_t: 0.75, alpha_v: 0.1, sigma: 0.18, noise: 0.25, reward: 5, compound: fastest}
durations: {A: 30, B: 30}
subjects: 20
groups:
  main:
    training: 100A(US)/100B(US)
    test: "!100A(US)/100B(US)/100#AB/100#A"
