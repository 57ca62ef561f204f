tumble_layer(marble
  SOURCES
    flight.c
    footing.c
    ground.c
    impact.c
    motion.c
    presets.c
    roll.c
    roll_effort.c
    step.c
    tally.c
  USES core
  LIBRARIES m)
