# Only `tools/dev fuzz` links these, since they need Clang's libFuzzer. They are always declared, so
# that the linter sees them.
function(add_fuzzer name library support)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}_fuzzer.cpp ../support/${support}.cpp)
  pf_target_defaults(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${library} pf_schema)
  # The linter checks the support files as one unit with these flags too.
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/compiler/include)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()
add_fuzzer(artifact pf::runtime damage)
add_fuzzer(source pf::compiler temp_folder)
