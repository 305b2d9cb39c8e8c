{shards: 2, census: {family: permutation, neurons: 6, weights: "--+"}}
