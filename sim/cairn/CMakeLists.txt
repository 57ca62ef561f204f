tumble_layer(cairn
  SOURCES
    blocks.c
    builder.c
    contact.c
    families.c
    fiats.c
    hand.c
    hull.c
    islands.c
    loads.c
    matrix.c
    milestones.c
    patch.c
    polygon.c
    replay.c
    ripples.c
    script.c
    separation.c
    setup.c
    shape.c
    site.c
    solver.c
    stack.c
    stack_check.c
    step.c
    surface.c
    survey.c
    tally.c
    touches.c
  USES core
  LIBRARIES m)
target_compile_options(tumble_cairn PUBLIC -fopenmp-simd)
