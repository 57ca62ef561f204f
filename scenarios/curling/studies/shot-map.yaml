# Yellow throws the last stone. Red lies shot behind a guard, and yellow has the second stone.
# Every point of the map meets the same errors, so its differences are not luck.
#   --set accuracy=club    for another standard of player
#   --set ice=pebble       about 1 ms a run
title: The expected score of every last shot, for one position and one accuracy
experiment: curling/end

let:
  weight: 2.4 m/s
  aim: 0 deg   # to the left
  turn: 1      # anticlockwise, or -1

params:
  ice: fcv1
  release: hack
  accuracy: elite
  thrown: 15
  layout:
    - {x: 28.60, y: 0.25, team: red}
    - {x: 25.00, y: 0.30, team: red}
    - {x: 27.90, y: -0.55, team: yellow}
    - {x: 28.50, y: -1.30, team: red}
  shots:
    - {speed: weight, angle: aim, spin: turn * 90 deg/s}

sweep:
  grid:
    turn: [1, -1]
    weight: [2.40, 2.41, 2.42, 2.43, 2.45, 2.5, 2.6, 2.8, 3.2, 4]
    aim: {from: -4 deg, to: 4 deg, step: 0.1 deg}
  repeats: 128

record: none

tables:
  - name: map
    by: [turn, weight, aim]
    columns:
      turn: turn
      weight: weight
      degrees: aim / 1 deg
      expected: mean(score)
      uncertainty: std(score) / sqrt(count(run))
  - name: best aim for each weight
    from: map
    by: [turn, weight]
    columns:
      turn: turn
      weight: weight
      degrees: argmax(degrees, expected)
      expected: max(expected)
      uncertainty: argmax(uncertainty, expected)

gates:
  - name: a stone thrown wide leaves red its one point
    where: turn == 1 and aim == 4 deg
    value: score == -1
