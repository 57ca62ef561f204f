title: The harmonic overhang stands at 98% and falls at 102%
experiment: cairn/stack

let: {share: 1, slab: 20 cm, step: share * slab / 2}

x-slab: &slab {family: box, length: slab, width: 8 cm, thickness: 2 cm}

params:
  site: plane
  sleep: false
  rolling_resistance: 0 m
  duration: 10 s
  watch: 6
  stones:    # a table, whose edge is half a slab from its middle, and six slabs
    - {family: box, length: slab, width: 30 cm, thickness: 30 cm}
    - {<<: *slab, offset.x: step / 6}
    - {<<: *slab, offset.x: step / 5}
    - {<<: *slab, offset.x: step / 4}
    - {<<: *slab, offset.x: step / 3}
    - {<<: *slab, offset.x: step / 2}
    - {<<: *slab, offset.x: step}

sweep:
  grid:
    share: [0.98, 0.998, 1.002, 1.02]

gates:
  - {name: it stands short of the limit, where: share < 1, value: stone.moved, at_most: 0.01 mm}
  - name: with the top slab wholly beyond the table
    where: share < 1
    value: stone.position.x
    at_least: slab
  - {name: it falls past the limit, where: share > 1, value: toppled, at_least: 1}
