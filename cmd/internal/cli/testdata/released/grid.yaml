{shards: 2, grid: {experiment: pair.yaml, parameters: {alpha_v: [0.1, 0.2]}}}
