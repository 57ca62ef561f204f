title: Grip grows with the load while the board rises
experiment: marble/roll

let:
  g: 9.81 m/s^2
  launch: 2 m/s
  lift: 0 m/s

# The run ends with the board at its top speed, and the ball still sliding.
params:
  board: flat
  floor: wood
  duration: 150 ms
  air: {density: 0}
  start:
    velocity: {x: launch}
  motion:
    toss: {speed: lift, rise: duration}

sweep:
  grid:
    ball: [steel, pingpong, billiard]
    lift: [0 m/s, 0.4 m/s, 0.8 m/s]

gates:
  - name: friction takes its share of the whole normal impulse
    value: launch - speed
    expect: contact.mu_k * (g * duration + lift)
    within: 0.0001 %
  - name: the load peaks with the half-sine
    value: peak(series.load)
    expect: ball.mass * (g + pi * lift / (2 * duration))
    within: 0.01 %
