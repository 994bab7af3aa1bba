# Gives `target` the project's language level, include root and warnings.
function(pf_target_defaults target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(MSVC)
    return()
  endif()
  # Fused multiply-add would make geometry differ between instruction sets.
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers $<$<BOOL:${PF_WARNINGS_AS_ERRORS}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # A false alarm inside std::string (GCC bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Adds every .cpp file under the given folders to `target`.
function(pf_add_sources target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
endfunction()

# For code that spends its time in the libraries, and compiles much faster this way.
function(pf_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
endfunction()

# Takes the arguments of target_precompile_headers.
function(pf_precompile target)
  if(PF_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} ${ARGN})
  endif()
endfunction()
