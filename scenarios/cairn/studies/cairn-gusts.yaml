title: How much air it takes to topple cairns of river stones, against their balance
experiment: cairn/stack

# A round stone stands ever farther downwind on an upright egg. Seeded gusts of up to 8 m/s then
# blow, and the speed of the one that sets the cairn falling is recorded.
let:
  shift: 0 mm
  band: floor(5 * topple_balance) / 5

params:
  shore_stones: 0
  stone_seed: 1
  duration: 60 s
  stones:
    - {family: flat, length: 22 cm}
    - {family: flat, length: 16 cm}
    - {family: egg, length: 8 cm, pitch: -90 deg}
    - {family: round, length: 12 cm, offset.x: shift}
  actions:
    - {wind: {gusts: 8 m/s}}

sweep:
  sample:
    count: 32
    ranges:
      shift: {from: 0 mm, to: 1.4 mm}

record: none

gates:
  - name: a better balance takes a stronger gust
    where: toppled > 0
    value: >
      mean(topple_air_speed, topple_balance > median(topple_balance))
      / mean(topple_air_speed, topple_balance < median(topple_balance))
    at_least: 1.1

tables:
  - name: gusts
    where: toppled > 0
    by: [band]
    columns:
      balance from: band
      cairns: count(run)
      median gust: median(topple_air_speed)
      least: min(topple_air_speed)
