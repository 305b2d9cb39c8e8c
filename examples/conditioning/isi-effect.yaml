# The interstimulus interval. Strength tends to the reward over the duration, so a longer stimulus ends up weaker.
name: isi_effect
model: rwddm
parameters: {alpha_t: 0.2, alpha_v: 0.1, sigma: 0.3, noise: 0.15, reward: 30}
subjects: 50
groups:
  5 s: {training: 150A(US)@5}
  10 s: {training: 150A(US)@10}
  20 s: {training: 150A(US)@20}
