title: Bullet time doubles a flick's brush, and bat lift leaves it alone
experiment: rally/swing

params:
  flick: {distance: 0.6 m, duration: 16 / 120 Hz}

sweep:
  grid:
    game_speed: [1, 0.5]
    bat_lift: [0, 0.29]

tables:
  - name: slow-flick
    columns: {game speed: game_speed, bat lift (m): bat_lift, brush (m/s): brush}
    published:
      source: pong, github.com/minormobius/agent01
      within: 0.01
      rows:
        - [1, ~, 4.27]
        - [0.5, ~, 8.54]
