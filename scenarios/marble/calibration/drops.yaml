title: Restitution and its fall with speed, from drops
extends: rig.yaml

let: {drop: 0.1 m, rebound: 0 m}
params: {duration: 2 s, start.clearance: drop}
sweep: {cases: drops.csv}

fit:
  vary:
    contact.e_ref: {from: 0.2, to: 0.99}
    contact.e_exponent: {from: 0, to: 1}
  residual: first_rebound - rebound
  hold_out: 25 %
