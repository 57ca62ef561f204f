title: A sculpted relief keeps its limits, and is certified along a planned route
experiment: marble/landscape

params:
  board: relief
  bot: {plan: true}
  sculpt:
    - dig: {radius: 30 mm, duration: 4 s, path: [[0.24, 0.08]]}
    - pile: {radius: 50 mm, duration: 2 s, path: [[0.15, 0.6]]}
    - undo
    - pile: {radius: 35 mm, duration: 3 s, path: [[0.14, 0.03], [0.17, 0.07], [0.15, 0.11]]}

gates:
  - name: the strokes have moved earth
    value: edit.depth
    at_least: 1 mm
  - name: and lost none, to a cubic millimetre
    value: abs(edit.volume)
    at_most: 1 mm^3
  - name: slope
    value: slope
    at_most: 14.6 deg
  - name: crests
    value: crest
    at_most: 20 / 1 m
  - name: hollows
    value: hollow
    at_most: 50 / 1 m
  - name: every ball still wins
    value: accepted
