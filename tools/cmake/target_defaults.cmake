# Gives `target` the project's language level, include root and warnings.
function(pf_target_defaults target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # Fused multiply-add would make geometry differ between instruction sets. Since 2022, Microsoft's
  # compiler fuses only when told to, but clang-cl must be told not to.
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj
      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    return()
  endif()
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers $<$<BOOL:${PF_WARNINGS_AS_ERRORS}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # A false alarm inside std::string (GCC bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # Hot loops join conditions with & and | to avoid branches.
    target_compile_options(${target} PRIVATE -Wno-bitwise-instead-of-logical)
  endif()
endfunction()

# Adds every .cpp file under the given folders to `target`.
function(pf_add_sources target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})

  # A unity build compiles each folder as one unit, so local names must be unique within a folder.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For code that spends its time in the libraries, and compiles much faster this way.
function(pf_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
endfunction()
