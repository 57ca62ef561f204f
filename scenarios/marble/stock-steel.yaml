# The other scenarios hold the model to its own coefficients. These numbers are written out, so that
# a change to the coefficients themselves is caught too.
title: Steel on wood slides and bounces by its stock coefficients
experiment: marble/roll

let: {g: 9.81 m/s^2, launch: 0 m/s, drop: 0 m}

params:
  ball: steel
  floor: wood
  board: flat
  air: {density: 0}
  contact: {b0: 0, b1: 0}
  start: {velocity.x: launch, clearance: drop}

sweep:
  cases:
    - {launch: 1 m/s, duration: 0.1 s}
    - {drop: (1 m/s)^2 / (2 * g), duration: 0.2 s}

gates:
  - name: a slide is slowed by a friction of 0.18
    where: launch > 0
    value: (launch - speed) / (g * time)
    expect: 0.18
    within: 0.1 %
    source: Marble Lab, U. Warring (an estimate)
  - name: a landing at 1 m/s has a restitution of 0.55
    where: drop > 0
    value: sqrt(first_rebound / drop)
    expect: 0.55
    within: 0.1 %
    source: Marble Lab, U. Warring (an estimate)
