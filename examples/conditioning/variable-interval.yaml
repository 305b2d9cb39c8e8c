# Variable against fixed intervals of the same mean. The variable schedule's response peaks earlier.
name: variable_interval
model: rwddm
parameters: {alpha_t: 0.1, alpha_v: 0.1, sigma: 0.3, noise: 0.2, reward: 40}
subjects: 20
groups:
  variable:
    training: 200A(US)@15..45
    test: "!400A(US)@15..45/100#A@90"
  fixed:
    training: 200A(US)@30
    test: "!400A(US)@30/100#A@90"
