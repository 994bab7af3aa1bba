include(${PROJECT_SOURCE_DIR}/tools/cmake/windows_defaults.cmake)
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost REQUIRED CONFIG)
include(${PROJECT_SOURCE_DIR}/tools/cmake/zstd.cmake)
if(NOT TARGET pf::zstd)
  message(FATAL_ERROR "pf: the compiler needs zstd (libzstd-dev)")
endif()

function(add_compiler_library name)
  set(target pf_${name})
  add_library(${target} STATIC)
  add_library(pf::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  pf_target_defaults(${target})
  pf_add_sources(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE TBB::tbb fmt::fmt $<BUILD_INTERFACE:Boost::headers> pf::zstd)
endfunction()

# Compiles a map that is already in memory, so it needs no library for any file format.
add_compiler_library(compiler_core base driver emit geometry index lower verify)
target_compile_features(pf_compiler_core PUBLIC cxx_std_20)
target_include_directories(pf_compiler_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pf_compiler_core PUBLIC pf::runtime $<BUILD_INTERFACE:pf_schema>)

# The same, and the importers and the baker.
add_compiler_library(compiler bake import)
target_link_libraries(pf_compiler PUBLIC pf::compiler_core)
find_path(PF_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
target_include_directories(pf_compiler SYSTEM PRIVATE ${PF_FAST_FLOAT_INCLUDE_DIR})

include(bake/libraries.cmake)
include(import/level/libraries.cmake)
include(import/scene/libraries.cmake)
include(geometry/libraries.cmake)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Jamming two offers into one loop stops GCC from vectorising it, and doubles the build time.
  set_source_files_properties(index/grid_labels/region_merger.cpp
    PROPERTIES COMPILE_OPTIONS -fno-loop-unroll-and-jam)
endif()
