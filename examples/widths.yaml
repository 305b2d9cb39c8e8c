# How few bits the automaton needs. Each of the 12 circuits takes Yosys a few seconds.
widths:
  experiment: conditioning/two-intervals.yaml
  parameters:
    noise: 0
    timer_bits: [5, 6, 7, 8]
    strength_bits: [12, 16, 20]
