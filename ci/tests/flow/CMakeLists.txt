add_library(flow_support STATIC bodies.c comparison.c reference.c trial.c)
target_link_libraries(flow_support PUBLIC tumble_flow m)

foreach(name cylinder determinism kernels physics published signals)
  tumble_test(flow ${name})
  target_link_libraries(test_flow_${name} PRIVATE flow_support)
endforeach()
set_tests_properties(flow.published PROPERTIES LABELS slow)

# Seven threads that spin at their barriers would starve each other on fewer cores.
set_tests_properties(flow.determinism flow.kernels PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
