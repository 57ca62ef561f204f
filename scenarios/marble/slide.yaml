title: A sliding ball ends up rolling at a speed that friction does not decide
experiment: marble/roll

let:
  g: 9.81 m/s^2
  launch: 0.5 m/s
  k: ball.inertia_factor
  rolling: launch / (1 + k)
  sliding_time: (launch - rolling) / (contact.mu_k * g)

params:
  board: flat
  duration: 1 s
  contact: {b0: 0, b1: 0}
  air: {density: 0}
  start:
    velocity: {x: launch}

sweep:
  grid:
    ball: [steel, rubber, cork, pingpong, billiard]
    floor: [wood, ice, baize]

gates:
  - name: angular momentum about the contact sets the final speed
    value: speed
    expect: rolling
    within: 0.0001 %
  - name: the ball ends up rolling
    value: slip
    at_most: 1 nm/s
  - name: friction sets how far it slides first
    value: distance
    expect: rolling * duration + (launch - rolling) * sliding_time / 2
    within: 0.001 %
