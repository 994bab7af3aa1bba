cmake_minimum_required(VERSION 3.22)
project(pf VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A pathfinding compiler for games, and its runtime")

option(PF_BUILD_COMPILER "Build pf::compiler and pfc; a game needs only the runtime" ON)
option(PF_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PF_WITH_ZSTD "Let the runtime open compressed artifacts" ON)
option(PF_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(tools/cmake/target_defaults.cmake)

add_subdirectory(schema)
add_subdirectory(runtime)
if(PF_BUILD_COMPILER)
  add_subdirectory(compiler)
  add_subdirectory(tools)
endif()
if(PF_BUILD_TESTS AND PF_BUILD_COMPILER)
  enable_testing()
  add_subdirectory(tests)
endif()
