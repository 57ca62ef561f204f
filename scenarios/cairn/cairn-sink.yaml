title: A stone sinks at the terminal speed that the drag law gives
experiment: cairn/stack

let:
  size: 2 cm
  shape: "'sphere'"
  depth: if(shape == 'sphere', 2 * size / 3, size)    # its volume over its projected area

params:
  shore_stones: 0
  sleep: false
  duration: 2 s
  water.current: 0
  stones:
    - {family: shape, length: size, at: [2.9 m, 0], z: -27 cm}

sweep:
  grid:
    shape: ["'sphere'", "'box'"]
    size: [1 cm, 2 cm, 3 cm]

gates:
  - name: the terminal speed
    value: -trough(series.stone.velocity.z)
    expect: sqrt(2 * (2600 kg/m^3 / water.density - 1) * gravity * depth / water.drag)
    within: 2 %
  - {name: it ends on the bed, value: stone.position.z, expect: size / 2 - 75 cm, within: 0.01 mm}
