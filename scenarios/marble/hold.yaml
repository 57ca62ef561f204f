title: Sand and resin hold a ball on a slope
experiment: marble/roll

# The tilts at which a ball starts to roll through sand are published as approximate, so each is
# tried a margin below and a margin above.
let: {published_tilt: 0 deg, published_sinkage: 0 mm, margin: 0 deg}

params:
  edition: maze
  board: flat
  duration: 2 s
  motion:
    tilt: {x: published_tilt + margin}

sweep:
  cases:
    - {ball: steel, floor: sand, published_tilt: 11.4 deg, published_sinkage: 5.00 mm}
    - {ball: rubber, floor: sand, published_tilt: 6.3 deg, published_sinkage: 2.60 mm}
    - {ball: steel, floor: resin, published_tilt: 8 deg, published_sinkage: 0 mm}
    - {ball: rubber, floor: resin, published_tilt: 8 deg, published_sinkage: 0 mm}
  grid:
    margin: [-0.15 deg, 0.15 deg]

gates:
  - name: the ball sinks as published
    where: floor == "sand"
    value: sinkage
    expect: published_sinkage
    within: 0.01 mm
    source: Marble Lab, U. Warring
  - name: below the published tilt, sand holds the ball without creep
    where: floor == "sand" and margin < 0 deg
    value: distance == 0
    source: Marble Lab, U. Warring
  - name: above it, the ball rolls
    where: floor == "sand" and margin > 0 deg
    value: distance
    at_least: 0.1 mm
    source: Marble Lab, U. Warring
  - name: resin holds steel and rubber at 8 degrees
    where: floor == "resin"
    value: distance == 0
    source: Marble Lab, U. Warring
