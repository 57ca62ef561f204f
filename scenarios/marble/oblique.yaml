title: Oblique, spinning impacts never add energy
experiment: marble/roll

let:
  g: 9.81 m/s^2
  across: 1 m/s
  topspin: 0 rad/s

params:
  board: flat
  duration: 0.5 s
  air: {density: 0}
  contact: {b0: 0, b1: 0}    # so that no rolling loss can hide a gain
  start:
    clearance: 2 cm
    velocity: {x: across}
    spin: {x: 20 rad/s, y: topspin}

sweep:
  grid:
    ball: [steel, rubber, cork, pingpong, billiard]
    floor: [wood, ice, baize]
    across: [0.1 m/s, 2 m/s]
    topspin: [-200 rad/s, 0 rad/s, 200 rad/s]

record: {where: ball == "rubber" and floor == "wood"}

gates:
  - name: the ball bounces
    value: impacts
    at_least: 1
  - name: energy never rises by as much as a lift of one nanometre
    value: rise(series.energy) / (ball.mass * g)
    at_most: 1 nm
  - name: angular momentum about the contact is kept
    value: velocity.x + ball.inertia_factor * ball.radius * spin.y
    expect: across + ball.inertia_factor * ball.radius * topspin
    within: 1 nm/s
