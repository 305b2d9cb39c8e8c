# Five gaits from the library, none of which ever leaves the body unsupported, even after an upset.
name: hexapod_five
legs: [R1, R2, R3, L1, L2, L3]
gaits: [stand, tripod, tetrapod, ripple, wave]
stability:
  feet: {R1: [10, -8], R2: [0, -11], R3: [-10, -8], L1: [10, 8], L2: [0, 11], L3: [-10, 8]}
  centre_of_mass: [0, 0]
