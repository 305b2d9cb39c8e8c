format_version: 1
name: "rings"
shards: 2
census:
  family: permutation
  weights: ["--+"]
  neurons: ["x1", "x2", "x3", "x4", "x5", "x6"]
  keep: 5
  best_by: ["period", "basin", "transient"]
  list: false
