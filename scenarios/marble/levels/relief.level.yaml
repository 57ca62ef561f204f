# The level that `board: relief` plays, after Marble Lab by U. Warring. Lengths are in metres.
size: [0.3, 0.6333333333333333]
ball_radius: 0.005
tilt_limit: 0.13962634015954636 rad
gain: 0.5
features:
  - gaussian: {at: [0.102, 0.185], widths: [0.068, 0.032], angle: 0.35 rad, height: -0.009}
  - gaussian: {at: [0.153, 0.263], widths: [0.067, 0.031], angle: -0.35 rad, height: -0.008}
  - gaussian: {at: [0.217, 0.158], widths: [0.075, 0.031], angle: 1 rad, height: 0.009}
  - gaussian: {at: [0.131, 0.329], widths: [0.08, 0.035], angle: -0.25 rad, height: 0.007}
  - gaussian: {at: [0.074, 0.445], widths: [0.077, 0.033], angle: 0.8 rad, height: 0.005}
  - gaussian: {at: [0.229, 0.565], widths: [0.105, 0.07], height: 0.015}
  - pothole: {at: [0.186, 0.505], widths: [0.05, 0.033], angle: -0.12 rad, height: -0.011}
  - pocket: {at: [0.108, 0.401], widths: [0.06, 0.04], angle: 1.6507963267948966 rad, height: -0.014}
  - lip: {at: [0.242, 0.352], widths: [0.042, 0.024], height: 0.004}
  - ripple: {at: [0, 0], widths: [0.13, 0.17], angle: 0.4 rad, height: 0.00016}
  - shelf: {at: [0.041, 0.06666666666666667], radius: 0.018, blend: 0.045}
  - summit: {at: [0.235, 0.568], radius: 0.018, blend: 0.065}
border.height: 0.03
border.inset: 0.003
walls:
  - {height: 0.01, path: [[0.003, 0.363], [0.07, 0.366], [0.13, 0.363], [0.174, 0.365], [0.198, 0.37], [0.223, 0.372], [0.249, 0.37], [0.277, 0.363], [0.297, 0.359]]}
  - {height: 0.03, path: [[0.127, 0.361], [0.105, 0.359], [0.087, 0.369], [0.078, 0.396], [0.087, 0.425], [0.106, 0.443], [0.124, 0.436]]}
holes:
  - {at: [0.1065, 0.1881], radius: 0.00825}
  - {at: [0.1549, 0.2467], radius: 0.00825}
patches:
  - {floor: sand, at: [0.186, 0.505], widths: [0.034, 0.023], angle: -0.12 rad}
  - {floor: resin, at: [0.085, 0.465], widths: [0.024, 0.018]}
start: [0.041, 0.06666666666666667]
goal.at: [0.235, 0.568]
goal.radius: 0.015
route:
  - {at: [0.274, 0.055]}
  - {at: [0.213, 0.095]}
  - {at: [0.266, 0.209]}
  - {at: [0.262, 0.288]}
  - {at: [0.217, 0.334]}
  - {at: [0.242, 0.345], jump: true}
  - {at: [0.277, 0.406]}
  - {at: [0.258, 0.456]}
  - {at: [0.24, 0.528], speed: 0.4}
jump.at: [0.244, 0.358]
jump.widths: [0.041, 0.02]
certificate: 22949910150225
