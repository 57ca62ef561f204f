# With no friction and no curl, only collisions could change the totals. Every stone is still on
# the sheet at the end of the window. There is no spin, since a stone that stops dead loses it.
title: Collisions conserve momentum and energy
experiment: curling/shot

let: {across: 0 m, window: 0.5 s}

params:
  mu_base: 0
  lin_drag: 0
  quad_drag: 0
  spin: 0
  curl_coeff: 0
  side_grad_gamma: 0
  layout:
    - [0.8, across]
    - [1.1, across + 0.1]

sweep:
  grid:
    speed: [2.5, 5]
    across: [-0.2, -0.1, 0, 0.15]

record: none

gates:
  - name: the stones do collide within the window
    value: at(series.speed, window) < 0.99 * speed
  - name: momentum along the sheet
    value: drift(series.momentum.x, 0 s, window)
    at_most: 1e-12
  - name: momentum across the sheet
    value: drift(series.momentum.y, 0 s, window)
    at_most: 1e-12
  - name: energy
    value: drift(series.energy, 0 s, window)
    at_most: 1e-11
