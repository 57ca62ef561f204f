title: The brush that a held key builds up
experiment: rally/swing

params:
  game_speed: 1
  inputs: [{time: 0, up: 1}]

sweep:
  grid:
    stop_rise: [0.15, 0.3, 0.5, 0.8, 1.1]

tables:
  - name: key-swing
    columns: {height gained (m): stop_rise, brush (m/s): brush}
    published:
      source: pong, github.com/minormobius/agent01
      within: 0.01
      rows:
        - [0.15, 5.89]
        - [0.30, 7.55]
        - [0.50, 9.07]
        - [0.80, 10.41]
        - [1.10, 11.23]
