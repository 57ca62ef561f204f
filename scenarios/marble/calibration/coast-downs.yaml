# One stopping distance cannot separate the two arms: launch at speeds that differ severalfold.
title: Rolling arms, from coast-downs at several speeds
extends: rig.yaml

let: {launch: 0.3 m/s, stopped_after: 0 m}
params: {duration: 60 s, start: {velocity.x: launch, rolling: true}}
sweep: {cases: coast-downs.csv}

fit:
  vary:
    contact.b0: {from: 0.01 mm, to: 1 mm}
    contact.b1: {from: 0, to: 2 ms}
  residual: distance - stopped_after
  hold_out: 25 %
