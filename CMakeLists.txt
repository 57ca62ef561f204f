cmake_minimum_required(VERSION 3.21)
project(tumble VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "A headless batch simulator and experiment runner")

option(TUMBLE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TUMBLE_WORLDS_ONLY "Build only sim/core and the worlds, which need no libraries" OFF)
option(TUMBLE_WERROR "Treat compiler warnings as errors" ON)

include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
find_package(OpenMP REQUIRED COMPONENTS C)

add_subdirectory(sim/core)
add_subdirectory(sim/flow)
add_subdirectory(sim/marble)

if(NOT TUMBLE_WORLDS_ONLY)
  find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
  find_package(GSL REQUIRED)
  add_subdirectory(sim/trace)
  add_subdirectory(analysis)
endif()

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(ci/tests)
endif()
