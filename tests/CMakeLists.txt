add_subdirectory(portable)
if(NOT PF_BUILD_COMPILER)
  return()
endif()
add_subdirectory(fuzz)
add_subdirectory(shipping)

find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)

add_library(pf_test_support STATIC)
pf_target_defaults(pf_test_support)
pf_add_sources(pf_test_support support)
# It must be the first to include doctest.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
pf_optimise_lightly(pf_test_support)
target_link_libraries(pf_test_support PUBLIC
  pf_generate pf::compiler doctest::doctest fmt::fmt TBB::tbb)
target_compile_definitions(pf_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PF_TEST_MAPS="${CMAKE_CURRENT_SOURCE_DIR}/maps")

# One program for each folder of suites, such as runtime/grid -> test_runtime_grid.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  runtime/* compiler/* tools/*)
foreach(folder IN LISTS folders ITEMS shipping)
  string(REPLACE / _ name test_${folder})
  add_executable(${name})
  pf_target_defaults(${name})
  pf_add_sources(${name} ${folder})
  target_link_libraries(${name} PRIVATE pf_test_support)
  pf_optimise_lightly(${name})
  add_test(NAME ${folder} COMMAND ${name})
endforeach()
target_link_libraries(test_tools_analysis PRIVATE pf_analysis)
target_link_libraries(test_shipping PRIVATE colony_game)
target_link_libraries(test_tools_draw PRIVATE pf_draw)
add_dependencies(test_compiler_cli pfc)
