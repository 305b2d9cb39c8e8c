# Every permutation network of six neurons, on each of the eight rings. orbits.csv lists all their orbits.
census:
  family: permutation
  neurons: 6
  list: true
