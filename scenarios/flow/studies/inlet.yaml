title: A near inlet raises the drag, but hardly changes the shape of the lift curve
experiment: flow/cylinder

# The published study gives the distances, and the Reynolds number of its drags. The rest of this
# set-up is assumed: it is the coarsest lattice of resolution.yaml, lengthened upstream.
let: {inlet: 60}   # nodes from the inlet to the axis

params:
  domain: {size: [inlet + 240, 240]}
  body: {diameter: 14, centre: [inlet, 120]}
  reynolds: 60
  lattice_speed: 0.08
  warmup_steps: 26000
  sample_steps: 54000   # 45 periods of the wake, so that a part period cannot bias the mean lift

sweep:
  grid:
    inlet: [60, 120, 180]   # 4.3, 8.6 and 12.9 diameters
    alpha: [0, 0.5, 1]

gates:
  - name: drag falls as the inlet goes from 4.3 to 8.6 diameters
    where: alpha == 0
    value: mean(cd, inlet == 120) / mean(cd, inlet == 60)
    expect: 1.4468 / 1.5683
    within: 1 %
    source: &pong pong, github.com/minormobius/agent01
  - name: and little more by 12.9
    where: alpha == 0
    value: mean(cd, inlet == 180) / mean(cd, inlet == 120)
    expect: 1.4390 / 1.4468
    within: 1 %
    source: *pong
  - name: drag with the farthest inlet
    where: alpha == 0 and inlet == 180
    value: cd
    expect: 1.4390
    within: 1 %
    source: *pong
    known_miss: the published lattice is not known, and all three drags are 6 to 7 % higher here
  - name: lift changes by 4 %
    where: alpha == 1
    value: abs(mean(cl, inlet == 180) / mean(cl, inlet == 60) - 1)
    expect: 0.04
    within: 0.01
    source: *pong
  - name: half the spin gives the same share of the lift at any distance
    by: [inlet]
    value: mean(cl, alpha == 0.5) / mean(cl, alpha == 1)
    expect: (0.4922 + 0.4863) / 2
    within: 1 %
    source: *pong

tables:
  - name: inlet
    by: [inlet]
    columns:
      inlet / D: inlet / 14
      C_D(0): mean(cd, alpha == 0)
      C_L(1): mean(cl, alpha == 1)
      C_L(0.5) / C_L(1): mean(cl, alpha == 0.5) / mean(cl, alpha == 1)
