# The level that `board: maze` plays. Lengths are in metres.
edition: maze
size: [0.24, 0.4]
border.height: 0.04
border.inset: 0.006
walls:
  - {height: 0.018, thickness: 0.006, path: [[0.009, 0.08], [0.18, 0.08]]}
  - {height: 0.018, thickness: 0.006, path: [[0.231, 0.16], [0.06, 0.16]]}
  - {height: 0.018, thickness: 0.006, path: [[0.009, 0.24], [0.18, 0.24]]}
  - {height: 0.018, thickness: 0.006, path: [[0.231, 0.32], [0.06, 0.32]]}
  - {height: 0.018, thickness: 0.006, path: [[0.11, 0.009], [0.11, 0.04]]}
  - {height: 0.018, thickness: 0.006, path: [[0.12, 0.16], [0.12, 0.195]]}
  - {height: 0.018, thickness: 0.006, path: [[0.15, 0.391], [0.15, 0.362]]}
holes:
  - {at: [0.215, 0.025], radius: 0.012}
  - {at: [0.13, 0.102], radius: 0.012}
  - {at: [0.025, 0.102], radius: 0.012}
  - {at: [0.215, 0.182], radius: 0.012}
  - {at: [0.1, 0.298], radius: 0.012}
  - {at: [0.025, 0.375], radius: 0.012}
patches:
  - {floor: sand, at: [0.16, 0.183], widths: [0.03, 0.02], outline: rectangle}
  - {floor: ice, at: [0.15, 0.275], widths: [0.025, 0.025], outline: rectangle}
start: [0.03, 0.04]
goal.at: [0.2, 0.362]
goal.radius: 0.02
route:
  - {at: [0.095, 0.06]}
  - {at: [0.208, 0.06]}
  - {at: [0.205, 0.135]}
  - {at: [0.035, 0.135]}
  - {at: [0.038, 0.205]}
  - {at: [0.115, 0.218]}
  - {at: [0.208, 0.218]}
  - {at: [0.205, 0.268]}
  - {at: [0.035, 0.268]}
  - {at: [0.038, 0.342]}
  - {at: [0.185, 0.342]}
certificate: 62396834773133
