{durations: 2, groups: {g: {p: 9AB+}}}
