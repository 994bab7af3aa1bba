# Only `tools/dev fuzz` links these, since they need Clang's libFuzzer. They are always declared, so
# that the linter sees them.
set(cli ${PROJECT_SOURCE_DIR}/tools/pfc)
add_library(fuzzing_support STATIC EXCLUDE_FROM_ALL ../support/damage.cpp ../support/temp_folder.cpp
  ${cli}/shared/arguments.cpp ${cli}/shared/build_flags.cpp ${cli}/platform/posix.cpp)
pf_target_defaults(fuzzing_support)
find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
find_package(fmt REQUIRED)
target_link_libraries(fuzzing_support PUBLIC pf::compiler pf_schema Boost::program_options fmt::fmt)
# The linter checks these files where they belong.
set_target_properties(fuzzing_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

foreach(kind artifact edits source)
  add_library(${kind}_fuzzer OBJECT EXCLUDE_FROM_ALL ${kind}_fuzzer.cpp)
  pf_target_defaults(${kind}_fuzzer)
  target_link_libraries(${kind}_fuzzer PUBLIC fuzzing_support)
  target_link_options(${kind}_fuzzer PUBLIC -fsanitize=fuzzer)
  target_compile_definitions(${kind}_fuzzer PRIVATE PF_TESTS="${PROJECT_SOURCE_DIR}/tests")
endforeach()

function(add_fuzzer name kind)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL)
  target_link_libraries(fuzz_${name} PRIVATE ${kind}_fuzzer)
endfunction()
add_fuzzer(artifact artifact)
add_fuzzer(edits edits)
# Each parser has a folder of seeds.
file(GLOB parsers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/seeds seeds/*)
foreach(parser IN LISTS parsers)
  add_fuzzer(${parser} source)
endforeach()
