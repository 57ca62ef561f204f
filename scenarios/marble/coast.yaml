title: Coast-downs of the maze's balls rank as their losses do
experiment: marble/roll

let:
  g: 9.81 m/s^2
  launch: 0.2 m/s
  # On a bare floor and without air, the ball slows at dry + viscous x speed.
  scale: g / (ball.radius * (1 + ball.inertia_factor))
  dry: scale * contact.b0
  viscous: scale * contact.b1

params:
  edition: maze
  board: flat
  duration: 60 s
  stop_at_rest: true
  air: {density: 0}
  start:
    velocity: {x: launch}
    rolling: true

sweep:
  grid:
    ball: [steel, rubber]
    floor: [wood, baize, sand]

gates:
  - name: every ball comes to rest
    value: outcome == "rest"
  - name: a constant rolling arm gives a uniform deceleration
    where: floor != "sand" and contact.b1 == 0
    value: distance
    expect: launch^2 / (2 * dry)
    within: 0.001 %
  - name: an arm that grows with speed gives a logarithm
    where: floor != "sand" and contact.b1 > 0
    value: distance
    expect: (launch - dry / viscous * log1p(viscous * launch / dry)) / viscous
    within: 0.001 %
  - name: steel on wood goes farthest
    value: max(distance, ball == "steel" and floor == "wood") == max(distance)
    source: Marble Lab, U. Warring
  - name: sand stops both balls soonest
    value: max(distance, floor == "sand") < min(distance, floor != "sand")
    source: Marble Lab, U. Warring

tables:
  - name: coast
    columns: {ball: ball, floor: floor, distance (mm): distance / 1 mm, time (s): time}
