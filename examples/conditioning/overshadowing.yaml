# Overshadowing. B gains less strength beside the more salient A than it does alone.
name: overshadowing
model: rw
parameters: {alpha: {A: 0.6, B: 0.25}}
groups:
  compound:
    training: 15AB(US)
    test: 1#B
  control:
    training: 15B(US)
    test: 1#B
