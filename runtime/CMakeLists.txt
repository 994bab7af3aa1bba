if(PF_WITH_ZSTD AND PF_ZSTD_SOURCE_DIR)
  include(${PROJECT_SOURCE_DIR}/tools/cmake/zstd_decoder.cmake)
elseif(PF_WITH_ZSTD)
  include(${PROJECT_SOURCE_DIR}/tools/cmake/zstd.cmake)
  if(NOT TARGET pf::zstd)
    message(FATAL_ERROR "pf: zstd was not found. Install it (libzstd-dev), or set "
      "PF_ZSTD_SOURCE_DIR to its source, or turn PF_WITH_ZSTD off and build maps with --compress none.")
  endif()
  set(zstd_library pf::zstd)
endif()

if(EMSCRIPTEN AND EMSCRIPTEN_VERSION VERSION_LESS 4.0)
  message(FATAL_ERROR "pf needs Emscripten 4.0 or later, and this is ${EMSCRIPTEN_VERSION}")
endif()

function(add_runtime name type)
  set(target pf_${name})
  add_library(${target} ${type})
  add_library(pf::${name} ALIAS ${target})
  pf_target_defaults(${target})
  # Position-independent, since engines load their plugins as shared libraries.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:pf_schema> ${zstd_library})
  if(UNIX AND NOT APPLE)
    target_link_libraries(${target} PRIVATE m)
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # These copy or pad code for no gain here, and games pay for the size.
    target_compile_options(${target} PRIVATE -fno-ipa-cp-clone -fno-unswitch-loops -fno-split-loops
      -fno-split-paths -fno-version-loops-for-strides -fno-align-jumps -fno-reorder-blocks-and-partition)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC for Windows can misalign wide vectors on the stack (GCC bug 54412).
    target_compile_options(${target} PUBLIC -Wa,-muse-unaligned-vector-move)
  endif()
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${PF_WITH_ZSTD}>:PF_WITH_ZSTD>)
  if(TARGET pf_zstd_decoder OR PF_ZSTD_IS_STATIC)
    # Lets the decoder use the caller's memory, which zstd allows only when it is linked statically.
    target_compile_definitions(${target} PRIVATE ZSTD_STATIC_LINKING_ONLY=)
  endif()
  if(TARGET pf_zstd_decoder)
    target_include_directories(${target} SYSTEM PRIVATE ${PF_ZSTD_SOURCE_DIR}/lib)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:pf_zstd_decoder>)
  endif()
endfunction()

add_runtime(runtime STATIC)
pf_add_sources(pf_runtime .)
# Highway includes a kernel's file again for each instruction set, and can do so once in a unit.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EMSCRIPTEN)
  # Players download this code, so only the kernels trade size for speed.
  target_compile_options(pf_runtime PRIVATE $<$<CONFIG:Release>:-Os>)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
  # Otherwise each small copy is a memory.copy, for which V8 calls out of WebAssembly.
  target_compile_options(pf_runtime PRIVATE -mno-bulk-memory-opt)
  # Highway's pragma goes unused where a kernel has only its plain form.
  target_compile_options(pf_runtime PRIVATE -Wno-pragma-clang-attribute)
endif()

if(PF_BUILD_SHARED)
  add_runtime(shared SHARED)
  set_target_properties(pf_shared PROPERTIES OUTPUT_NAME pf
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_sources(pf_shared PRIVATE $<TARGET_OBJECTS:pf_runtime>)
  set_target_properties(pf_shared PROPERTIES LINKER_LANGUAGE CXX)
  if(WIN32)
    # With its exports in a list, the DLL can share the static library's objects.
    file(READ include/pf/pf.h header)
    string(REGEX MATCHALL "\nPF_API [^(]*" calls "${header}")
    list(TRANSFORM calls REPLACE ".*[ *\n]" "")
    list(JOIN calls "\n" calls)
    file(CONFIGURE OUTPUT pf.def CONTENT "LIBRARY pf.dll\nEXPORTS\n${calls}\n")
    target_sources(pf_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/pf.def)
    set_target_properties(pf_shared PROPERTIES PREFIX "")
  else()
    set_target_properties(pf_shared PROPERTIES SOVERSION ${pf_soversion})
  endif()
  if(MINGW)
    target_link_options(pf_shared PRIVATE -static)
  elseif(UNIX AND NOT APPLE)
    # Standard library templates ignore hidden visibility.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: pf_*; local: *; };\n")
    target_link_options(pf_shared PRIVATE
      LINKER:--gc-sections,--as-needed,--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  endif()
endif()
