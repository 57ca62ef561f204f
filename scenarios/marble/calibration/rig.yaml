# The ball and floor that were measured. Every trial here extends this file, so put in your own, and
# add each trial's estimates before going on to the next.
title: The calibration rig
experiment: marble/roll

params:
  ball: rubber
  floor: wood
  board: flat
  stop_at_rest: true
