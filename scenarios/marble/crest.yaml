title: A ball keeps contact with a crest up to the speed sqrt(g (1/curvature + r))
experiment: marble/roll

let: {curvature: 20 / 1 m, published: 0 m/s, share: 1, width: 30 mm}

params:
  board:
    - size: [0.2, 0.2]
      cell: 1 mm
      start: [0.1, 0.1]
      features:
        - gaussian: {at: [0.1, 0.1], widths: [width, width], height: curvature * width^2}
  duration: 10 ms
  start:
    rolling: true
    velocity: {x: share * sqrt(gravity * (1 / curvature + ball.radius))}

sweep:
  cases:
    - {curvature: 20, published: 0.73}
    - {curvature: 9.65, published: 1.03}
  grid:
    share: [0.998, 1.002]

gates:
  - name: it flies above that speed, and not below it
    value: (air_time > 0) == (share > 1)
  - name: the speed is as published
    value: start.velocity.x / share
    expect: published
    within: 0.005 m/s
    source: Marble Lab, U. Warring
