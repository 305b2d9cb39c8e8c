format_version: 1
name: "grid"
shards: 2
grid:
  readings: 1
  experiment: experiment.yaml
  model: rwddm
  parameters:
    "alpha_v": ["0.1", "0.2"]
