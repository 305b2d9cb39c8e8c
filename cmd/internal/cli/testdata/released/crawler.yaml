name: crawler
outputs: [a, b, c]
gaits: {fast: ["+--", "-+-", "--+"], slow: ["+-+", "-+-"]}
robot: {servos: {min: 1300, max: 1700}}
