title: A ball that is rolled into a wall climbs it and hops
experiment: marble/roll

let:
  pace: 0.5 m/s
  e: 1 / (1 + (1 / wall.e_ref - 1) * (pace / 1 m/s)^wall.e_exponent)
  sticking: pace * ball.inertia_factor / (1 + ball.inertia_factor)
  climb: fmin((1 + wall.e_t) * sticking, wall.mu_i * (1 + e) * pace)

params:
  board:
    - size: [0.5, 0.1]
      start: [0.4, 0.05]
      walls: [{height: 0.1, thickness: 6 mm, path: [[0.45, 0], [0.45, 0.1]]}]
  duration: 0.3 s
  contact: {b0: 0, b1: 0}
  air: {density: 0}
  start: {rolling: true, velocity: {x: pace}}

sweep:
  grid:
    ball: [steel, rubber, cork, pingpong, billiard]
    wall: [wood, rubber]
    pace: [0.5, 1]

gates:
  - name: the hop is as high as friction at the wall makes it
    value: max_clearance
    expect: climb^2 / (2 * gravity)
    within: 0.1 %
  - name: the ball turns at the wall's face
    value: peak(series.position.x)
    expect: 0.447 m - ball.radius
    within: 0.001 mm
