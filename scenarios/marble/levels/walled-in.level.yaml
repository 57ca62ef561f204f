# A level that cannot be won: its start is inside a pen.
size: [0.2, 0.2]
ball_radius: 5 mm
tilt_limit: 8 deg
border: {height: 30 mm, inset: 3 mm}
walls:
  - height: 30 mm
    path: [[0.02, 0.02], [0.08, 0.02], [0.08, 0.08], [0.02, 0.08], [0.02, 0.02]]
start: [0.05, 0.05]
goal: {at: [0.15, 0.15], radius: 15 mm}
route: [[0.1, 0.1]]
