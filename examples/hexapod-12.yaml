# A hexapod with two servos a leg, which fits an iCEBreaker. Lengths are in millimetres.
name: hexapod12
legs: 6
gaits: [stand, tripod, tetrapod, ripple, wave]
robot:
  step_time: 0.4
  body:
    joints: 2
    hips:                      # x forward, y left, and the way that the leg points, in degrees from forward
      R1: [120, -50, -90]
      R2: [0, -50, -90]
      R3: [-120, -50, -90]
      L1: [120, 50, 90]
      L2: [0, 50, 90]
      L3: [-120, 50, 90]
    coxa: 30
    femur: 60
    tibia: 50
    stride: 50
    lift: 25
