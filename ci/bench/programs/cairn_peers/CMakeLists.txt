# The peers of ci/bench/cairn. Jolt's package gives the definitions that its library was built with.
cmake_minimum_required(VERSION 3.21)
project(cairn_peers LANGUAGES C CXX)

find_package(mujoco REQUIRED)
find_package(Jolt REQUIRED)
include_directories(..)
add_compile_options(-O2)

add_executable(cairn_mujoco cairn_mujoco.c)
target_link_libraries(cairn_mujoco PRIVATE mujoco::mujoco m)

add_executable(cairn_jolt cairn_jolt.cpp)
target_link_libraries(cairn_jolt PRIVATE Jolt::Jolt)
target_compile_options(cairn_jolt PRIVATE -fno-rtti)
