title: A patch of resin holds a ball at 8 degrees, until a jerk moves it
experiment: marble/roll

params:
  board:
    - size: [1, 0.1]
      start: [0.05, 0.05]
      patches: [{floor: resin, at: [0.5, 0.05], widths: [0.5, 0.05], outline: rectangle}]
  duration: 2 s
  motion:
    tilt: {x: 8 deg}
    pulse: {acceleration: {x: -5 m/s^2}, start: 1 s, duration: 0.1 s}

sweep:
  grid:
    ball: [steel, rubber]

gates:
  - name: resin holds both
    value: peak(series.speed, 0 s, 1 s) == 0
    source: Marble Lab, U. Warring
  - name: the pulse moves both
    value: distance
    at_least: 1 mm
    source: Marble Lab, U. Warring
  - name: steel goes farther
    value: argmax(ball, distance) == "steel"
    source: Marble Lab, U. Warring

tables:
  - name: resin
    columns: {ball: ball, distance (mm): distance / 1 mm, outcome: outcome}
