# A quadruped with three servos a leg, which shifts its weight before it lifts each one.
name: quadruped12
legs: [LF, RF, LH, RH]
gaits: [stand, walk]
robot:
  step_time: 0.8
  body:
    joints: 3
    hips: {LF: [60, 45, 45], RF: [60, -45, -45], LH: [-60, 45, 135], RH: [-60, -45, -135]}
    coxa: 30
    femur: 60
    tibia: 80
    stride: 40
    lift: 25
