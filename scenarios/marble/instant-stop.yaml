title: A board that stops at once throws either of the maze's balls to v^2 / 2g
experiment: marble/roll

let: {published_mass: 0 kg}

params:
  board: maze
  duration: 0.5 s
  motion:
    toss: {speed: 0.4 m/s, stop: 0 s}

sweep:
  cases:
    - {ball: steel, published_mass: 13.96 g}
    - {ball: rubber, published_mass: 1.94 g}

gates:
  - name: the published height
    value: max_clearance
    expect: 8.15 mm
    within: 0.01 mm
    source: Marble Lab, U. Warring
  - name: the published masses
    value: ball.mass
    expect: published_mass
    within: 0.005 g
    source: Marble Lab, U. Warring
