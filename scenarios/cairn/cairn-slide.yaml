title: A block slides at tan(angle) = friction, and does not creep short of it
experiment: cairn/stack

params:
  site: plane
  sleep: false
  air.density: 0
  duration: 4 s
  stones:
    - {family: box, length: 15 cm, width: 10 cm, thickness: 3 cm, yaw: 25 deg}

sweep:
  cases:
    - {friction: 0, tilt: 0.2 deg}
    - {friction: 0.45, tilt: atan(0.45) - 0.2 deg}
    - {friction: 0.45, tilt: atan(0.45) + 0.2 deg}
    - {friction: 0.7, tilt: atan(0.7) - 0.02 deg}
    - {friction: 0.7, tilt: atan(0.7) + 0.02 deg}
    - {friction: 0.9, tilt: atan(0.9) - 0.2 deg}
    - {friction: 0.9, tilt: atan(0.9) + 0.2 deg}
    - {friction: 0.9, tilt: 50 deg}
    - {friction: 0.45, tilt: 20 deg, duration: 120 s}

gates:
  - name: it holds short of the angle
    where: tan(tilt) < friction
    value: stone.moved
    at_most: 0.01 mm
  - name: it does not creep at 20 degrees
    where: tilt == 20 deg
    value: creep
    at_most: 0.0001 mm
  - name: past the angle it gains speed as Coulomb's law says
    where: tan(tilt) > friction
    value: stone.velocity.x
    expect: gravity * (sin(tilt) - friction * cos(tilt)) * time
    within: 1 %
