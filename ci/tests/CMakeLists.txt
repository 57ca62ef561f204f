find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(STATUS "cmocka (libcmocka-dev) was not found, so the tests are not built")
  return()
endif()

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/support")
target_include_directories(test_support SYSTEM INTERFACE "${CMOCKA_INCLUDE_DIR}")
target_link_libraries(test_support INTERFACE "${CMOCKA_LIBRARY}" m)

# tumble_test(LAYER NAME [extra sources...]) builds test_NAME.c as the test LAYER.NAME.
function(tumble_test layer name)
  add_executable(test_${layer}_${name} test_${name}.c ${ARGN})
  target_link_libraries(test_${layer}_${name} PRIVATE tumble_${layer} test_support)
  add_test(NAME ${layer}.${name} COMMAND test_${layer}_${name})
endfunction()

add_subdirectory(core)
add_subdirectory(flow)
add_subdirectory(marble)
