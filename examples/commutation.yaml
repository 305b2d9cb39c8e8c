# Six-step commutation of a three-phase motor. Each phase has a high and a low switch, which must never both close.
name: commutation
outputs: [UH, UL, VH, VL, WH, WL]
gaits:
  coast:
    steps: ["------"]
  forward:
    steps: &turn ["+--+--", "+----+", "--+--+", "-++---", "-+--+-", "---++-"]
  reverse:
    steps: *turn
    direction: backward
never_together: [[UH, UL], [VH, VL], [WH, WL]]
