# Every 3-1 network that stores the ripple gait of Anzai (2021). Run it with: ashinami sweep census.yaml -o DIR
name: ripple
census:
  family: orbit
  neurons: [R1, R2, R3, L1, L2, L3]
  orbit: ["+----+", "+---+-", "--+-+-", "--++--", "-+-+--", "-+---+"]
  switch_from: ["-+-+-+", "+-+-+-"]
