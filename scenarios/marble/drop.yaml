title: A dropped ball rebounds by the law of restitution, and comes to rest
experiment: marble/roll

let:
  g: 9.81 m/s^2
  height: 0.1 m
  arrival: sqrt(2 * g * height)
  restitution: 1 / (1 + (1 / contact.e_ref - 1) * (arrival / 1 m/s)^0.2)

params:
  board: flat
  duration: 20 s
  stop_at_rest: true
  air: {density: 0}
  start: {clearance: height}

sweep:
  grid:
    ball: [steel, rubber, cork, pingpong, billiard]
    floor: [wood, sand, ice, baize, resin]
    height: [1 cm, 30 cm]

record: {where: height == 30 cm and ball == "rubber"}

gates:
  - name: the rebound is the drop times the square of the restitution
    value: first_rebound
    expect: restitution^2 * height
    within: 0.001 %
  - name: no ball bounces for ever
    value: outcome == "rest"
  - name: no ball sinks into the board
    value: trough(series.clearance)
    at_least: -1 nm

tables:
  - name: wood
    where: floor == "wood" and height == 30 cm
    columns:
      ball: ball
      rebound (mm): first_rebound / 1 mm
      bounces: impacts
      at rest after (s): time
