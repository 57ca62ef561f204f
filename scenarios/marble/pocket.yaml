title: Tilt alone leaves the ball in the relief's pocket, and a jerk frees it
experiment: marble/roll

# The pocket opens towards +x. The ball is free two standard deviations from its centre.
let: {jerk: 0 m/s^2, free: 0.108 m + 2 * 0.040 m}

params:
  board: relief
  duration: 33 s
  start: {position: [0.1108, 0.4013]}
  motion:
    tilt: {x: 8 deg}
    pulse: {acceleration: {x: -jerk}, start: 30 s, duration: 0.1 s}

sweep:
  grid:
    jerk: [0, 5]

record: {rate: 30}

gates:
  - name: 30 s of 8 degrees do not free it
    value: peak(series.position.x, 0 s, 30 s)
    at_most: free
    source: Marble Lab, U. Warring
  - name: a pulse of 5 m/s^2 for 0.1 s does
    value: (peak(series.position.x) > free) == (jerk > 0)
    source: Marble Lab, U. Warring
