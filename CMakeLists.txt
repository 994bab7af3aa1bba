cmake_minimum_required(VERSION 3.22)

# The public header holds the version.
file(STRINGS runtime/include/pf/pf.h pf_release REGEX "^#define PF_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM pf_release REPLACE ".* " "")
list(JOIN pf_release . pf_release)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/include/pf/pf.h)
# The N of libpf.so.N. It rises whenever a struct or a call of pf.h changes; see tests/shipping/abi.sh.
set(pf_soversion 0)

project(pf VERSION ${pf_release} LANGUAGES C CXX
  DESCRIPTION "A pathfinding compiler for games, and its runtime")
include(GNUInstallDirs)

# Inside a game's build, the defaults give the static runtime and nothing else.
set(tools_by_default OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  set(tools_by_default ON)
endif()
option(PF_BUILD_COMPILER "Build pf::compiler and pfc" ${tools_by_default})
option(PF_BUILD_SHARED "Also build the runtime as a shared library, pf::shared" ${tools_by_default})
option(PF_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PF_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(PF_WITH_ZSTD "Let the runtime open compressed artifacts" ON)
set(PF_ZSTD_SOURCE_DIR "" CACHE PATH "A zstd source tree, to compile its decoder into the runtime")
option(PF_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(tools/cmake/target_defaults.cmake)
include(tools/cmake/pf_add_map.cmake)

add_subdirectory(schema)
add_subdirectory(runtime)
if(PF_BUILD_COMPILER)
  add_subdirectory(compiler)
  add_subdirectory(tools)
endif()
if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools/web)
endif()
if(PF_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PF_INSTALL)
  include(tools/cmake/install.cmake)
endif()
