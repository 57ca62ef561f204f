# Launch the ball without spin, and track it from a video until it rolls.
title: Sliding friction, from tracks
extends: rig.yaml

let: {launch: 1 m/s, track: "slide-1.csv"}
params: {duration: 0.2 s, start.velocity.x: launch}
sweep:
  cases:
    - {launch: 1.5 m/s, track: slide-1.csv}
    - {launch: 2.0 m/s, track: slide-2.csv}
    - {launch: 2.5 m/s, track: slide-3.csv}

fit:
  vary:
    contact.mu_k: {from: 0.05, to: 0.8}
  tracks: track
  hold_out: 33 %
