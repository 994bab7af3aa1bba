find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost REQUIRED CONFIG)
include(${PROJECT_SOURCE_DIR}/tools/cmake/zstd.cmake)
if(NOT TARGET pf::zstd)
  message(FATAL_ERROR "pf: the compiler needs zstd (libzstd-dev)")
endif()

add_library(pf_compiler STATIC)
add_library(pf::compiler ALIAS pf_compiler)
set_target_properties(pf_compiler PROPERTIES EXPORT_NAME compiler)
pf_target_defaults(pf_compiler)
pf_add_sources(pf_compiler .)
target_compile_features(pf_compiler PUBLIC cxx_std_20)
target_include_directories(pf_compiler PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pf_compiler PUBLIC pf::runtime $<BUILD_INTERFACE:pf_schema>
  PRIVATE TBB::tbb fmt::fmt $<BUILD_INTERFACE:Boost::headers> pf::zstd)

include(import/level/libraries.cmake)
include(geometry/libraries.cmake)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Jamming two offers into one loop stops GCC from vectorising it, and doubles the build time.
  set_source_files_properties(index/grid_labels/block_merger.cpp
    PROPERTIES COMPILE_OPTIONS -fno-loop-unroll-and-jam)
endif()
