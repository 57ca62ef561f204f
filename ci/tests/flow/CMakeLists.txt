include(bits/Bits.cmake)

foreach(name cylinder determinism kernels physics published signals)
  tumble_test(flow ${name})
  target_link_libraries(test_flow_${name} PRIVATE flow_support)
endforeach()
set_tests_properties(flow.published PROPERTIES LABELS slow)

target_sources(test_flow_kernels PRIVATE sixteen_lanes.c)
set_source_files_properties(sixteen_lanes.c PROPERTIES COMPILE_OPTIONS -Wno-psabi)

# Seven threads that spin at their barriers would starve each other on fewer cores.
set_tests_properties(flow.determinism flow.kernels PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
