title: Drag and lift, by robust least squares on tracked flights
experiment: rally/track

# The four flights here are synthetic. For SpinDOE's, see docs/fitting.md.
params: {tracks: ../data/flights/index.csv, edition: real, lift: sphere}

sweep:
  grid:
    track: {from: 0, to: 3, step: 1}

fit:
  vary:
    air.drag: {from: 0.2, to: 1}
    lift_scale: {from: 0, to: 2}
  residual: if(usable, error, 0)
  robust: 10 mm
  hold_out: fmod(track, 2) == 1
