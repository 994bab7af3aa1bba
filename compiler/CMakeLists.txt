find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost REQUIRED CONFIG)
find_package(zstd REQUIRED)

add_library(pf_compiler STATIC)
add_library(pf::compiler ALIAS pf_compiler)
pf_target_defaults(pf_compiler)
pf_add_sources(pf_compiler .)
target_include_directories(pf_compiler PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(pf_compiler PUBLIC pf::runtime PRIVATE TBB::tbb fmt::fmt Boost::headers zstd::libzstd_shared)

include(import/level/libraries.cmake)
include(geometry/libraries.cmake)
