tumble_layer(core
  SOURCES
    cpu.c
    error.c
    experiment.c
    field.c
    maths_arc.c
    maths_erf.c
    maths_exp.c
    maths_hyperbolic.c
    maths_log.c
    maths_roots.c
    maths_trig.c
    random.c
    recorder.c
    vec.c
  LIBRARIES m)
