# Steep bounces grip, and show the tangential restitution; shallow ones slide, and show the friction.
title: Impact friction and tangential restitution, from oblique bounces
extends: rig.yaml

let: {along: 1 m/s, down: 1 m/s, along_after: 0 m/s}
params:
  duration: 10 ms
  start: {clearance: 0.1 mm, velocity: [along, 0, -down]}
sweep: {cases: oblique-bounces.csv}

fit:
  vary:
    contact.mu_i: {from: 0.05, to: 1.5}
    contact.e_t: {from: 0, to: 1}
  residual: velocity.x - along_after
  hold_out: 25 %
