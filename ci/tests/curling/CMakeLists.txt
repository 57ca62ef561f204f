add_library(curling_trial STATIC reference.c trial.c)
target_link_libraries(curling_trial PUBLIC tumble_curling test_support)

foreach(name contacts fcv1 match pebble rules run solver)
  tumble_test(curling ${name})
  target_link_libraries(test_curling_${name} PRIVATE curling_trial)
endforeach()
