# The design behind data/licking.csv, for ashinami fit.
name: licking
model: rw
groups:
  paired:
    training: 30A(US)
    extinction: 20A
