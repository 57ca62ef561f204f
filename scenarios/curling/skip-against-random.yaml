# The random team picks among the same sensible candidates as the skip, and throws as well.
title: The skip beats a team that calls at random
experiment: curling/game

params:
  ice: fcv1
  yellow: {player: random}

sweep:
  grid:
    format: [fours, mixed_doubles]
    hammer: [red, yellow]
  repeats: 5

record: {where: run == 0}

tables:
  - name: games
    by: [format]
    columns:
      format: format
      games: count(run)
      won: count(run, winner == "red")
      skip's points: mean(red.score)
      random's points: mean(yellow.score)

gates:
  - name: the skip wins at least nine games in ten
    by: [format]
    value: count(run, winner == "red") / count(run)
    at_least: 0.9
  - name: and by over a point an end
    by: [format]
    value: mean(margin / ends_played)
    at_least: 1
