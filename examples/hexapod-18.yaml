# A hexapod with three servos a leg, which walks, turns and steps sideways. Lengths are in millimetres.
name: rover
legs: 6
gaits: [stand, tripod, tetrapod, ripple, wave]
robot:
  step_time: 0.4
  body:
    joints: 3
    hips:                      # x forward, y left, and the way that the leg points, in degrees from forward
      R1: [100, -45, -55]
      R2: [0, -60, -90]
      R3: [-100, -45, -125]
      L1: [100, 45, 55]
      L2: [0, 60, 90]
      L3: [-100, 45, 125]
    coxa: 30
    femur: 60
    tibia: 80
    stride: 50
    lift: 25
