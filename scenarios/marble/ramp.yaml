title: A jump off the end of a ramp has its ballistic range
experiment: marble/roll

let:
  angle: 10 deg
  pace: 1 m/s
  run_up: 50 mm    # along the ramp
  slowing: gravity * sin(angle) / (1 + ball.inertia_factor)
  launch: sqrt(pace^2 - 2 * slowing * run_up)
  back_down: (pace - launch) / slowing + 2 * launch * sin(angle) / gravity
  lip: 0.1 m - ball.radius * sin(angle)    # where the centre is as it leaves

params:
  board:
    - size: [0.1, 0.1]
      start: [0.1 m - run_up * cos(angle) - 5 mm * sin(angle), 0.05]
      features: [{slope: {at: [0.1, 0], gradient: [tan(angle), 0]}}]
  duration: 1 s
  contact: {b0: 0, b1: 0}
  air: {density: 0}
  start: {rolling: true, velocity: {x: pace}}

sweep:
  grid:
    angle: [5 deg, 14 deg]
    pace: [0.8, 1.6]

gates:
  - name: it is back at the height of its launch after 2 v sin(angle) / g
    value: at(series.position.z, back_down)
    expect: ball.radius * cos(angle)
    within: 0.01 mm
  - name: having gone v^2 sin(2 angle) / g
    value: at(series.position.x, back_down) - lip
    expect: launch^2 * sin(2 * angle) / gravity
    within: 0.1 %
  - name: and then it falls
    value: outcome == "fell"
