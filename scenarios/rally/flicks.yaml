title: The brush that a flick of the pointer gives
experiment: rally/swing

params: {game_speed: 1}

sweep:
  grid:
    flick.distance: [0.2, 0.6, 1, 1.2]
    flick.duration: [60 ms, 90 ms, 130 ms, 200 ms]

tables:
  - name: flicks
    by: [flick.distance]
    columns:
      flick (m): flick.distance
      60 ms: mean(brush, flick.duration == 60 ms)
      90 ms: mean(brush, flick.duration == 90 ms)
      130 ms: mean(brush, flick.duration == 130 ms)
      200 ms: mean(brush, flick.duration == 200 ms)
    published:
      source: pong, github.com/minormobius/agent01
      within: 0.1
      rows:
        - [0.2, 2.5, 1.9, 1.5, 1.0]
        - [0.6, 7.4, 5.8, 4.4, 3.0]
        - [1.0, 9.8, 9.6, 7.3, 4.9]
        - [1.2, 9.8, 11.5, 8.7, 5.9]
