title: Balls released on the level relief drain to its broad minima
experiment: marble/roll

# The grid is the middles of 4 x 5 equal cells on the near side of the low wall, where the holes are.
let:
  column: 0
  row: 0
  in_first: hypot(position.x - 0.1065 m, position.y - 0.1881 m) < 8.25 mm
  in_second: hypot(position.x - 0.1549 m, position.y - 0.2467 m) < 8.25 mm

params:
  board: relief
  cover_holes: true
  duration: 100 s
  stop_at_rest: true
  start:
    position: [(column + 0.5) * 0.3 m / 4, (row + 0.5) * 0.36 m / 5]

sweep:
  grid:
    row: {from: 0, to: 4, step: 1}
    column: {from: 0, to: 3, step: 1}

record: none

gates:
  - name: every ball settles
    value: outcome == "rest"
  - name: both basins are seen
    value: count(run, in_first) > 0 and count(run, in_second) > 0
    source: Marble Lab, U. Warring
  - name: 14 of 20 settle within a hole's radius of a broad minimum
    value: count(run, in_first or in_second)
    expect: 14
    within: 0
    source: Marble Lab, U. Warring
    known_miss: >-
      the original's grid of releases and its noise are not published, and on this grid the other
      balls stop against the low wall or the border, or by the shelf
