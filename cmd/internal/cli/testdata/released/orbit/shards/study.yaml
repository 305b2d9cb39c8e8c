format_version: 1
name: "orbit"
shards: 3
census:
  family: orbit
  orbit: ["+---", "-+--", "--++"]
  switch_from: []
  inputs: 3
  neurons: ["x1", "x2", "x3", "x4"]
  keep: 5
  best_by: ["smooth", "basin", "transient", "direct"]
  list: false
