title: What drag takes from a ball in one crossing
experiment: rally/flight

# Without gravity the speed falls as exp(-k C_D distance).
let:
  k: air.density * pi * ball.radius^2 / (2 * ball.mass)
  flown: position.x - start.position.x
  lost: 1 - velocity.x / start.velocity.x
params:
  gravity: 0
  start: {position: [-1.55, 0, 0.3], velocity: [10, 0, 0]}
  duration: (exp(k * air.drag * 3.1 m) - 1) / (k * air.drag * start.velocity.x)

gates:
  - {name: it flies from one baseline to the other, value: flown, expect: 3.1 m, within: 0.01 mm}
  - name: the loss follows the closed form
    value: lost
    expect: 1 - exp(-k * air.drag * flown)
    within: 0.00001
  - name: drag takes about 40%
    value: lost
    expect: 0.4
    within: 0.05
    source: pong, github.com/minormobius/agent01
    known_miss: the model's own drag needs 4.0 m to take 40%, and the baselines are 3.1 m apart
