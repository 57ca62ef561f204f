title: Refining the lattice does not bring the drag down to that of an open stream
experiment: flow/cylinder

# The published study gives the blockage, the least and the greatest diameter, and four drags
# between 1.5361 and 1.5814. The rest of this set-up is assumed.
let: {D: 14}

params:
  domain: {size: [round(21.4 * D), 2 * round(8.6 * D)]}   # 5.8 % blockage
  body: {diameter: D, centre: [round(4.3 * D), round(8.6 * D)]}
  reynolds: 100
  lattice_speed: 0.08
  warmup_steps: round(85 * D / lattice_speed)
  sample_steps: round(60 * D / lattice_speed)

sweep:
  grid:
    D: [14, 20, 28, 40]

gates:
  - name: drag is as flat as was published
    value: max(cd) / min(cd)
    at_most: 1.5814 / 1.5361
    source: pong, github.com/minormobius/agent01
    known_miss: the published lattices are not known, and here the coarsest has 5 % more drag
  - name: doubling the diameter from 20 nodes changes drag by less than the published spread
    where: D >= 20
    value: max(cd) / min(cd)
    at_most: 1.5814 / 1.5361
  - name: the finest lattice is still well above the drag of an open stream
    where: D == 40
    value: cd / 1.38
    at_least: 1.05
    source: 1.32 to 1.38, as quoted by pong, github.com/minormobius/agent01

tables:
  - name: resolution
    columns: {D: D, C_D: cd, St: strouhal}
