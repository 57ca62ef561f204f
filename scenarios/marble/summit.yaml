title: A lossless ball leaves the relief's summit with an e-folding time of 0.7 s
experiment: marble/roll

let: {s: ball.radius / 5 mm, offset: 1 mm * s}

params:
  board: relief
  duration: 1.4 s
  contact: {b0: 0, b1: 0}
  air: {density: 0}
  start:
    position: [0.235 m * s + offset, 0.568 m * s]

sweep:
  grid:
    ball: [steel, pingpong, billiard]

gates:
  - name: the distance grows as cosh(t / 0.7 s)
    value: position.x - 0.235 m * s
    expect: offset * cosh(time / 0.7 s)
    within: 0.01 %
