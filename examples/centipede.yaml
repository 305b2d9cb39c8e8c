# Twelve pairs of legs, with a wave every four pairs that runs either way.
name: centipede
legs: 24
gaits:
  forward: {library: metachronal, wavelength: 4}
  backward: {library: metachronal, wavelength: 4, direction: backward}
