# Overexpectation. Two trained stimuli together predict twice the US, so both lose strength although it still comes.
name: overexpectation
model: rw
groups:
  compound:
    elements: 24A(US)/24B(US)
    together: 12AB(US)
    test: 1#A
  control:
    elements: 24A(US)/24B(US)
    together: 12A(US)
    test: 1#A
