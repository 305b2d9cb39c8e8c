# How acquisition depends on the learning rate and on the interval.
grid:
  experiment: conditioning/acquisition.yaml
  subjects: 20
  parameters:
    alpha_v: {from: 0.01, to: 0.32, steps: 6, scale: log}
    durations.A: [2.5, 5, 10, 20]
