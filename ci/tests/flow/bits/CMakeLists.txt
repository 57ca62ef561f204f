# Builds flow.bits alone, for a processor that has a compiler here but no cmocka. See ci/neon.
cmake_minimum_required(VERSION 3.21)
project(tumble_flow_bits LANGUAGES C)

set(root "${CMAKE_CURRENT_SOURCE_DIR}/../../../..")
set(TUMBLE_WORLDS_ONLY ON)
set(BUILD_TESTING OFF)
add_subdirectory("${root}" tumble EXCLUDE_FROM_ALL)
include("${root}/cmake/Compiler.cmake")

enable_testing()
include(Bits.cmake)
