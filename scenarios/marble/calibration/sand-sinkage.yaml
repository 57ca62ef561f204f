# Set down balls of several densities, on sand that is deeper than any of them sinks.
title: How far a ball sinks, from penetration tests
extends: rig.yaml

let: {sunk: 0 m}
params: {floor: sand, sand.depth: 5 cm, duration: 0.1 s}
sweep: {cases: sand-sinkage.csv}

fit:
  vary:
    sand.sinkage_factor: {from: 0.05, to: 2}
    sand.sinkage_exponent: {from: 0.3, to: 1.5}
  residual: sinkage - sunk
  hold_out: 25 %
