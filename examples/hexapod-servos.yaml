# Two outputs for each leg: one lifts it, and the other swings it forward half a step later.
name: hexapod_servos
legs: [R1, R2, R3, L1, L2, L3]
joints: [lift, swing]
gaits: [stand, tripod, ripple]
never_together: [[R1, R2], [R2, R3], [L1, L2], [L2, L3]]
