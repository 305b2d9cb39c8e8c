# Blocking with unequal durations. A long pretrained stimulus blocks a little; a short one makes B an inhibitor.
name: blocking
model: rwddm
parameters: {alpha_t: 0.1, alpha_v: 0.08, sigma: 0.35, noise: 0.2, reward: 10, compound: nearest}
subjects: 50
groups:
  long blocker:
    pretraining: 120A(US)@15
    compound: 60AB(US)@A=15,B=10
  long control:
    compound: 60AB(US)@A=15,B=10
  short blocker:
    pretraining: 120A(US)@10
    compound: 60AB(US)@A=10,B=15
  short control:
    compound: 60AB(US)@A=10,B=15
