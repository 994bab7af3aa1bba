# pf.wasm, the npm package's module. It has no JavaScript of Emscripten's, and exports just the calls
# that the TypeScript makes.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS library/*.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(exports _malloc _free)
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "calls\\.pf_[a-z0-9_]+" calls "${text}")
  list(TRANSFORM calls REPLACE "^calls\\." _)
  list(APPEND exports ${calls})
endforeach()
list(REMOVE_DUPLICATES exports)
list(JOIN exports , exports)

# CMake wants a source for each program.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(pf_web EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
set_target_properties(pf_web PROPERTIES OUTPUT_NAME pf SUFFIX .wasm)
target_link_libraries(pf_web PRIVATE pf::runtime)
# Linking above -O1 runs Binaryen's optimiser, and conda-forge pairs Emscripten with too old a one.
target_link_options(pf_web PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
  -sSTACK_SIZE=262144 -sEXPORTED_FUNCTIONS=${exports} LINKER:--compress-relocations)
