tumble_layer(core
  SOURCES
    cpu.c
    error.c
    experiment.c
    field.c
    recorder.c
  LIBRARIES m)
