# From order to chaos: random Boolean networks, by the number of inputs to a node.
census:
  family: random
  rules: boolean
  neurons: 12
  inputs: [1, 2, 3, 4, 5]
  samples: 5000
