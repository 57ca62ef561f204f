title: A stone that tumbles freely keeps its angular momentum and its energy
experiment: cairn/stack

let: {rate: 10 rad/s, kind: "'box'"}

params:
  site: plane
  gravity: 0
  air.density: 0
  sleep: false
  duration: 60 s
  stones:    # spun about its middle axis, which is unstable
    - family: kind
      length: 20 cm
      width: 12 cm
      thickness: 5 cm
      z: 1 m
      spin: [rate / 100, rate, rate / 50]

sweep:
  grid:
    kind: ["'box'", "'wedge'"]
    rate: [5 rad/s, 40 rad/s]

gates:
  - name: it keeps its angular momentum
    value: >
      (drift(series.stone.angular_momentum.x) + drift(series.stone.angular_momentum.y)
      + drift(series.stone.angular_momentum.z)) / stone.angular_momentum.y
    at_most: 1e-9
  - {name: and its energy, value: drift(series.energy) / energy, at_most: 1e-6}
  - {name: while it flips end over end, value: peak(series.stone.tilt), at_least: 150 deg}
