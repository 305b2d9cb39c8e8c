# Temporal averaging. A compound of a 10 s and a 20 s stimulus peaks between them, nearer the shorter.
name: temporal_averaging
model: rwddm
parameters: {alpha_t: 0.2, alpha_v: 0.1, sigma: 0.35, noise: 0.2, reward: 30, compound: average}
durations: {S: 10, L: 20}
subjects: 20
groups:
  main:
    training: "!300S(US)/300L(US)"
    test: "!400S(US)/400L(US)/50#S@30/50#L@60/50#SL@60"
