# Latent inhibition. Attention to a stimulus that predicts nothing fades, so it is later slow to condition.
name: latent_inhibition
model: rwddm
parameters:
  alpha_t: 0.1
  alpha_v: 0.08
  sigma: 0.35
  noise: 0.2
  reward: 4
  attention: 0.4
  attention_rate: 0.03
  initial_sigma: 0.6
  sigma_rate: 0.025
durations: {A: 5}
subjects: 50
groups:
  preexposed:
    preexposure: 80A
    conditioning: 250A(US)
  control:
    conditioning: 250A(US)
