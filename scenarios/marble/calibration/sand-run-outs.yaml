# The plough and the added rolling arm both slow a ball uniformly, so a run-out gives only one of them.
title: Plough and drag in sand, from run-outs at several speeds
extends: rig.yaml

let: {launch: 0.3 m/s, stopped_after: 0 m}
params: {floor: sand, duration: 3 s, start: {velocity.x: launch, rolling: true}}
sweep: {cases: sand-run-outs.csv}

fit:
  vary:
    sand.plough_factor: {from: 0.01, to: 1}
    sand.drag_factor: {from: 0.1, to: 10}
  residual: distance - stopped_after
  hold_out: 25 %
